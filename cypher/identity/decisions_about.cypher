UNWIND $keys AS key
MATCH (:Individual {key: key})<-[:ABOUT]-(d)
RETURN DISTINCT d.body AS body
