MATCH (space:DataSpace {id: $space})
WITH space.version AS version
RETURN COLLECT {
  MATCH (i)-[e:REFUSED]->(j) WHERE $after < e.place < $end AND e.since <= version < e.until
  RETURN [e.place, type(e), i.id, j.id, e.rule, e.reason, e.score, e.kind, e.priority] ORDER BY e.place LIMIT $limit
} AS rows, CASE WHEN $counted THEN COUNT {
  MATCH ()-[e:REFUSED]->() WHERE $prefix < e.place < $end AND e.since <= version < e.until
} ELSE 0 END AS total
