RETURN COLLECT {
  MATCH (placing:Placing) WHERE placing.key IN $keys RETURN [placing.key, placing.segments, placing.due]
} AS placings
