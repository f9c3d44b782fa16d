MATCH (webhook:Webhook {key: $key})
SET webhook.lock = true
REMOVE webhook.lock
SET webhook.oldSecret = CASE WHEN $until IS NOT NULL THEN webhook.secret END, webhook.oldUntil = $until
SET webhook.secret = $secret
