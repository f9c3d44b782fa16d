MATCH (:Definition {key: $key})-[:HAS_VERSION]->(saved)
RETURN saved.body AS body ORDER BY saved.version
