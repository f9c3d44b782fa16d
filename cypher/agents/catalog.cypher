// The stamp is read first, so that a change in between leaves the copy looking stale, never fresh.
MATCH (space:DataSpace {id: $space})
WITH space, space.stamp AS stamp
WITH space, stamp, stamp = $known AS unchanged
RETURN stamp,
  CASE WHEN NOT unchanged THEN COLLECT { MATCH (n:Agent) WHERE n.key STARTS WITH $prefix RETURN n.body } END AS agents,
  CASE WHEN NOT unchanged THEN COLLECT { MATCH (n:MemoryStore) WHERE n.key STARTS WITH $prefix RETURN n.body } END AS stores,
  CASE WHEN NOT unchanged THEN space.protection END AS protection,
  CASE WHEN NOT unchanged THEN COLLECT {
    MATCH (n:Definition) WHERE n.key STARTS WITH $prefix RETURN [n.kind, n.body] ORDER BY n.key
  } END AS definitions
