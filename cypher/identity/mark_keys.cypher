// Only an overused key keeps its text. A null takes the mark away.
UNWIND $rows AS row
MATCH (k:Key {hash: row[0]})
SET k.value = row[1], k.overusedIn = CASE WHEN row[1] IS NOT NULL THEN $space END
