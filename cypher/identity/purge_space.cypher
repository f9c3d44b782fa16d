// Deletes one batch of the identity nodes of a retired space.
CALL () {
  MATCH (n:UnifiedIndividual) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Individual) WHERE n.key STARTS WITH $prefix RETURN n
}
WITH n LIMIT 5000
DETACH DELETE n
RETURN count(*) AS deleted
