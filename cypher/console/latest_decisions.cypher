// A decision's id starts with its time.
RETURN COLLECT {
  MATCH (d:Decision) WHERE $prefix < d.key < $before
  RETURN d.body ORDER BY d.key DESC LIMIT $limit
} AS bodies, COUNT { MATCH (d:Decision) WHERE $prefix < d.key < $end } AS total
