CALL () {
  MATCH (n:Definition) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:DefinitionVersion) WHERE n.key STARTS WITH $prefix RETURN n
}
WITH n LIMIT 5000
DETACH DELETE n
RETURN count(*) AS deleted
