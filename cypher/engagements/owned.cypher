// Locks the engagements of locked records, and then reads which are still theirs.
CALL () {
  MATCH (owner:Individual)-[:HAS_ENGAGEMENT]->(engagement) USING INDEX owner:Individual(key) WHERE owner.key IN $owners
  SET engagement.lock = true
  REMOVE engagement.lock
}
MATCH (owner:Individual)-[:HAS_ENGAGEMENT]->(engagement) USING INDEX owner:Individual(key) WHERE owner.key IN $owners
RETURN collect(engagement.key) AS keys
