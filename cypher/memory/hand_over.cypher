MATCH (giver:Individual {key: $from}), (heir:Individual {key: $to})
WHERE giver.voices IS NOT NULL
SET heir.rev = CASE WHEN heir.rev > coalesce(giver.rev, 0) THEN heir.rev ELSE coalesce(giver.rev, 0) END + 1,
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
