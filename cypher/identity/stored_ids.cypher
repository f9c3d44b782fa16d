UNWIND $keys AS key
MATCH (i:Individual {key: key}) WHERE i.record IS NOT NULL
RETURN collect(i.id) AS ids
