// One page of a whole space: only what the matcher reads.
MATCH (i:Individual) WHERE $after < i.key < $end
WITH i ORDER BY i.key LIMIT $limit
RETURN collect([i.id, i.kind, i.record, false]) AS rows
