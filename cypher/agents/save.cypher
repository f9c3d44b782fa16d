// Saves agents, stores and the space's own settings. An entry with no body is deleted. No row means a stale catalog.
MATCH (space:DataSpace {id: $space})
SET space.lock = true
REMOVE space.lock
WITH space WHERE space.stamp = $stamp
SET space.stamp = $next, space += $settings
FOREACH (row IN $agents |
  MERGE (agent:Agent {key: row.key})
  SET agent = row
  FOREACH (_ IN CASE WHEN row.body IS NULL THEN [1] END | DELETE agent)
)
FOREACH (row IN $stores |
  MERGE (store:MemoryStore {key: row.key})
  SET store = row
  FOREACH (_ IN CASE WHEN row.body IS NULL THEN [1] END | DELETE store)
)
RETURN true AS saved
