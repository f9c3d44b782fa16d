// Those that time alone may move first.
RETURN COLLECT {
  MATCH (placing:Placing) WHERE placing.space = $space AND placing.due IS NOT NULL
  RETURN [placing.key, placing.due] ORDER BY placing.space, placing.due LIMIT $limit
} AS due
