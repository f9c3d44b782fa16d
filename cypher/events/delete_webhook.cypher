// Its deliveries may be too many for one transaction. Nothing finds them now, and they go with their events.
MATCH (webhook:Webhook {key: $key})
DETACH DELETE webhook
RETURN true AS deleted
