UNWIND $keys AS key
MATCH (i:Individual {key: key})
RETURN collect([i.id, i.kind, i.record, i.rev IS NOT NULL]) AS individuals
