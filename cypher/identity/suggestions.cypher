MATCH (space:DataSpace {id: $space})
WITH space.version AS version
RETURN COLLECT {
  MATCH (i)-[e:SUGGESTED]->(j) WHERE $after < e.place < $end AND e.since <= version < e.until AND e.kind IN $kinds
  RETURN [e.place, type(e), i.id, j.id, e.rule, e.reason, e.score, e.kind, e.priority] ORDER BY e.place LIMIT $limit
} AS rows, CASE WHEN $counted THEN COUNT {
  MATCH ()-[e:SUGGESTED]->() WHERE $prefix < e.place < $end AND e.since <= version < e.until AND e.kind IN $kinds
} ELSE 0 END AS total
