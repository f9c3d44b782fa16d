MATCH (giver:Individual {key: $from}), (heir:Individual {key: $to})
WHERE giver.voices IS NOT NULL
SET heir.rev = CASE WHEN giver.rev IS NULL THEN heir.rev WHEN heir.rev > giver.rev THEN heir.rev + 1 ELSE giver.rev + 1 END,
  heir.voices = coalesce(heir.voices, []) + giver.voices, heir.epoch = $epoch, giver.epoch = $epoch,
  heir.optedOut = coalesce(heir.optedOut, giver.optedOut)
REMOVE giver.rev, giver.voices
WITH giver, heir
CALL (giver, heir) { MATCH (giver)-[old:OWNS]->(held) CREATE (heir)-[:OWNS]->(held) DELETE old }
CALL (giver, heir) { MATCH (giver)-[old:WROTE]->(held) CREATE (heir)-[:WROTE]->(held) DELETE old }
CALL (giver, heir) {
  MATCH (giver)-[old:HAS_ENGAGEMENT]->(held)
  CREATE (heir)-[:HAS_ENGAGEMENT]->(held)
  DELETE old
}
CALL (giver, heir) { MATCH (giver)-[old:HOLDS]->(held) CREATE (heir)-[:HOLDS]->(held) DELETE old }
