MATCH (space:DataSpace {id: $space})
SET space.lock = true
REMOVE space.lock
WITH space WHERE space.stamp = $stamp
SET space.stamp = $next
MERGE (agent:Agent {key: $key})
SET agent.body = $body
RETURN true AS saved
