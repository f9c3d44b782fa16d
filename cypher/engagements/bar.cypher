// Which engagements have a suppressed owner or parent. One that may have parts passes the suppression on to them, and
// one that is let in lifts its own. A row is its key, its holder's mark, its own mark if it may have parts, and its holder.
UNWIND $rows AS row
OPTIONAL MATCH (suppression:Suppression {key: row[1]})
OPTIONAL MATCH (own:Suppression {key: row[2]})
OPTIONAL MATCH (stored:Engagement {key: row[0]})
WITH row, suppression, own, suppression IS NOT NULL AND stored.body IS NULL AS isAbsent
FOREACH (_ IN CASE WHEN isAbsent AND row[2] IS NOT NULL AND own IS NULL THEN [1] END |
  CREATE (:Suppression {key: row[2], receipt: suppression.receipt})
)
FOREACH (_ IN CASE WHEN suppression IS NULL THEN [1] END | DELETE own)
WITH row, isAbsent WHERE suppression IS NOT NULL
RETURN collect([row[0], row[3]]) AS barred, collect(CASE WHEN isAbsent THEN row[0] END) AS absent
