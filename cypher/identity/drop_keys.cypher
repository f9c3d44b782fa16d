// A key goes with its last holder.
UNWIND $rows AS row
MATCH (:Individual {key: $prefix + row[0]})-[held:HAS_KEY]->(k)
WHERE k.hash IN row[1]
DELETE held
WITH DISTINCT k
WHERE NOT EXISTS { (k)<-[:HAS_KEY]-() }
DELETE k
