// Locks the sessions' owners and raises their revisions, and gives what they have deleted.
MATCH (session:Session)<-[:WROTE]-(owner) USING INDEX session:Session(key) WHERE session.key IN $sessions
WITH owner, collect(session) AS sessions ORDER BY owner.key
SET owner.lock = true
REMOVE owner.lock
WITH owner, sessions
SET owner.rev = owner.rev + 1
RETURN owner.id AS id, [session IN sessions | session.key] AS sessions,
  [(owner)-[:HOLDS]->(deletion {act: 'DELETE'}) | [deletion.store, deletion.body]] AS deletions
