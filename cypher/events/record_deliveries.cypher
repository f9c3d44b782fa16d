// Forgets those that are $done, keeps $rows for later or as dead letters, and gives the time at which the next is due.
MATCH (webhook:Webhook {key: $key}) WHERE webhook.id = $id
SET webhook += $changes
WITH webhook
CALL () {
  UNWIND $done AS key
  MATCH (delivery:Delivery {key: key})
  DETACH DELETE delivery
}
CALL () {
  UNWIND $rows AS row
  MATCH (event:Event {space: $space, position: row.position})
  MERGE (delivery:Delivery {key: row.key})
  SET delivery += row, delivery.kind = event.kind, delivery.eventAt = event.at
  MERGE (delivery)-[:CARRIES]->(event)
}
RETURN COLLECT {
  MATCH (delivery:Delivery {webhook: $id}) WHERE delivery.due >= 0
  RETURN delivery.due ORDER BY delivery.webhook, delivery.due LIMIT 1
}[0] AS due
