UNWIND $rows AS row
CREATE (i:Individual {
  key: $prefix + row[0], id: row[0], source: row[1], kind: row[2], record: row[3], terms: row[5], epoch: $epoch
})
WITH i, row
UNWIND row[4] AS hash
MATCH (k:Key {hash: hash})
CREATE (i)-[:HAS_KEY]->(k)
