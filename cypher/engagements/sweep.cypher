// Deletes a batch of a deleted segment's members, and its census with the last of them.
CALL () {
  MATCH (membership:Membership) WHERE membership.key STARTS WITH $members
  WITH membership LIMIT $limit
  OPTIONAL MATCH (placing:Placing {key: $prefix + substring(membership.key, size($members))})
  SET placing.segments = [name IN placing.segments WHERE name <> $name]
  DELETE membership
  FOREACH (_ IN CASE WHEN placing.segments = [] AND placing.due IS NULL THEN [1] END | DELETE placing)
  RETURN count(*) AS deleted
}
MATCH (census:Census {key: $prefix + $name})
SET census.size = census.size - deleted, census.print = null
FOREACH (_ IN CASE WHEN deleted < $limit THEN [1] END | DELETE census)
