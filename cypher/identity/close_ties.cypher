UNWIND $rows AS row
MATCH (:Individual {key: $prefix + row[1]})-[e:MATCHES|REFUSED|SUGGESTED]->(j)
WHERE type(e) = row[0] AND j.id = row[2] AND e.since <= $version < e.until
SET e.until = $since
WITH e WHERE $since = $version
DELETE e
