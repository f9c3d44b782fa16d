UNWIND $hashes AS hash
MATCH (k:Key {hash: hash}) WHERE k.value IS NULL
MATCH (k)<-[:HAS_KEY]-(i)
RETURN collect(DISTINCT i.id) AS ids
