RETURN COLLECT {
  MATCH (i:Individual) WHERE $after < i.key < $end
  RETURN [i.id, i.kind, i.record, i.rev IS NOT NULL] ORDER BY i.key LIMIT $limit
} AS individuals,
CASE WHEN $counted THEN COUNT { MATCH (i:Individual) WHERE $start < i.key < $end } ELSE 0 END AS total
