// Each parent's parts of the given types, with no order. No row means a stale catalog.
MATCH (space:DataSpace {id: $space}) WHERE space.stamp = $stamp
RETURN [key IN $parents | COLLECT {
  MATCH (parent:Engagement {key: key})-[:HAS_PART]->(part) USING INDEX parent:Engagement(key) WHERE part.type IN $types
  RETURN [part.type, part.id, part.at, part.changedAt, part.body]
}] AS parts
