MATCH (delivery:Delivery {webhook: $id}) WHERE delivery.due <= $now
WITH delivery ORDER BY delivery.webhook, delivery.due LIMIT $limit
RETURN collect([delivery.position, delivery.attempts]) AS due
