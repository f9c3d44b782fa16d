// Those whose key lies between $first and $last. Counting stops at $most.
MATCH (webhook:Webhook) WHERE $first <= webhook.key <= $last
RETURN webhook {.*} AS webhook,
  [(webhook)-[:WATCHES]->(i:Individual) | i.id][0] AS person,
  [(webhook)-[:WATCHES]->(conversation:Conversation) | conversation.id][0] AS conversation,
  COUNT { MATCH (delivery:Delivery {webhook: webhook.id}) WHERE delivery.due >= 0 RETURN 1 LIMIT $most } AS waiting,
  COUNT { MATCH (delivery:Delivery {deadIn: webhook.id}) WHERE delivery.position > 0 RETURN 1 LIMIT $most } AS dead
ORDER BY webhook.key
