// With no $body, deletes the definition and its versions. No row means a stale catalog.
MATCH (space:DataSpace {id: $space})
SET space.lock = true
REMOVE space.lock
WITH space WHERE space.stamp = $stamp
SET space.stamp = $next
MERGE (definition:Definition {key: $key})
SET definition.kind = $kind, definition.body = $body
FOREACH (_ IN CASE WHEN $body IS NOT NULL THEN [1] END |
  CREATE (definition)-[:HAS_VERSION]->(:DefinitionVersion {key: $versionKey, version: $version, body: $body})
)
FOREACH (gone IN CASE WHEN $body IS NULL THEN [(definition)-[:HAS_VERSION]->(old) | old] + definition END |
  DETACH DELETE gone
)
RETURN true AS saved
