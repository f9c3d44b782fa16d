MATCH (holder)-[:HOLDS]->(insight:Insight {key: $key}) USING INDEX insight:Insight(key)
WHERE insight.store = $store
RETURN holder.id AS id
