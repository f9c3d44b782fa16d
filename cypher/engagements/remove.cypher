// Deletes engagements with their parts. Each level is locked before the next is read, so that no new part is left behind.
UNWIND $keys AS key
MATCH (engagement:Engagement {key: key})
SET engagement.lock = true
WITH collect(engagement) AS named
CALL (named) {
  UNWIND named AS engagement
  MATCH (engagement)-[:HAS_PART]->(part)
  SET part.lock = true
}
CALL (named) {
  UNWIND named AS engagement
  MATCH (engagement)-[:HAS_PART*2]->(part)
  SET part.lock = true
}
WITH COLLECT { UNWIND named AS engagement MATCH (engagement)-[:HAS_PART*0..2]->(each) RETURN DISTINCT each } AS doomed
WITH doomed, [each IN doomed WHERE each.body IS NOT NULL | [
  each.key, each.type, [(each)<-[:HAS_PART*0..2]-()<-[:HAS_ENGAGEMENT]-(owner) | owner.id][0],
  [(each)<-[:HAS_PART]-(parent) | parent.key][0]
]] AS removed
FOREACH (each IN doomed | DETACH DELETE each)
RETURN removed
