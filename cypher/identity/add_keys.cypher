// An interrupted publish may have given the record the key already.
UNWIND $rows AS row
MATCH (i:Individual {key: $prefix + row[0]})
UNWIND row[1] AS hash
MERGE (k:Key {hash: hash})
MERGE (i)-[:HAS_KEY]->(k)
