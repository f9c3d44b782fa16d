// Whoever changes stored members holds these first, so that a later look at a profile is never overwritten by an earlier.
MATCH (census:Census) WHERE census.key STARTS WITH $prefix
WITH census ORDER BY census.key
SET census.lock = true
REMOVE census.lock
