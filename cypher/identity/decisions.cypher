// A decision's id starts with its time, so this is the order in which they were made.
RETURN COLLECT {
  MATCH (d:Decision) WHERE $after < d.key < $end AND ($undone OR NOT d.undone)
  RETURN d.body ORDER BY d.key LIMIT $limit
} AS bodies, CASE WHEN $counted THEN COUNT {
  MATCH (d:Decision) WHERE $prefix < d.key < $end AND ($undone OR NOT d.undone)
} ELSE 0 END AS total
