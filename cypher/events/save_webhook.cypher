// Its person and conversation are relationships, not ids, so that nothing of them outlives erasure.
MERGE (webhook:Webhook {key: $key})
ON CREATE SET webhook.id = $id, webhook.name = $name, webhook.secret = $secret
SET webhook += $settings
FOREACH (old IN [(webhook)-[old:WATCHES]->() | old] | DELETE old)
WITH webhook
OPTIONAL MATCH (i:Individual {key: $person})
OPTIONAL MATCH (founded:UnifiedIndividual {key: $person})
OPTIONAL MATCH (conversation:Conversation {key: $conversation})
FOREACH (watched IN [each IN [i, conversation] WHERE each IS NOT NULL] + coalesce([(founded)-[:FOUNDED_BY]->(f) | f], []) |
  CREATE (webhook)-[:WATCHES]->(watched)
)
