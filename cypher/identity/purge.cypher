// Deletes one batch of the identity nodes of a retired space. A key goes with the first of its holders.
CALL () {
  MATCH (n:UnifiedIndividual) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Individual) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Decision) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Ruleset) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Source) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Gate) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Publication {space: $space}) RETURN n
}
WITH n LIMIT 5000
UNWIND [n] + [(n)-[:HAS_KEY]->(k) | k] AS doomed
WITH DISTINCT doomed
DETACH DELETE doomed
RETURN count(*) AS deleted
