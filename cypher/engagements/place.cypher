// A placing has one profile's segments, and when to look again. A membership is its entry in one segment's list.
CALL () {
  UNWIND $placings AS row
  MERGE (placing:Placing {key: row[0]})
  SET placing.space = $space, placing.segments = row[1], placing.due = row[2]
  WITH placing WHERE placing.segments = [] AND placing.due IS NULL
  DELETE placing
}
CALL () { UNWIND $entered AS key MERGE (:Membership {key: key}) }
CALL () { UNWIND $left AS key MATCH (membership:Membership {key: key}) DELETE membership }
UNWIND $growth AS row
MATCH (census:Census {key: row[0]})
SET census.size = census.size + row[1]
