MATCH (conversation:Conversation {key: $key})-[:HAS_SESSION]->()<-[:HAPPENED_IN]-(event)
USING INDEX conversation:Conversation(key)
WHERE $after < event.position <= $last AND event.kind IN $kinds
WITH event.position AS position ORDER BY position LIMIT $limit
RETURN collect(position) AS positions
