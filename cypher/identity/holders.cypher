MATCH (:Key {hash: $hash})<-[:HAS_KEY]-(i)
WITH i LIMIT $limit
RETURN collect([i.id, i.kind, i.record, i.rev IS NOT NULL]) AS individuals
