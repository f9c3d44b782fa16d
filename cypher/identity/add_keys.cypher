UNWIND $rows AS row
MATCH (i:Individual {key: $prefix + row[0]})
UNWIND row[1] AS hash
MERGE (k:Key {hash: hash})
CREATE (i)-[:HAS_KEY]->(k)
