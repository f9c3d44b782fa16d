// Locks records for a change to their memory, creating an anonymous one if need be.
UNWIND $owners AS row
MERGE (owner:Individual {key: row.owner.key})
ON CREATE SET owner = row.owner
SET owner.lock = true
REMOVE owner.lock
WITH row, owner
FOREACH (_ IN CASE WHEN owner.epoch = row.owner.epoch THEN [1] END |
  CREATE (owner)-[:LINKED_TO {since: 0, until: $forever}]->(profile:UnifiedIndividual)-[:FOUNDED_BY]->(owner)
  SET profile = row.profile
)
SET owner.rev = coalesce(owner.rev, 0) + 1, owner.voices = coalesce(owner.voices, [row.owner.epoch])
RETURN owner.kind AS kind
