// Of a deleted data space or collection. Shelves go last, as they mark what is left to do.
CALL () {
  MATCH (n:KnowledgeChunk) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:KnowledgeDocument) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:KnowledgeShelf) WHERE n.key STARTS WITH $prefix RETURN n
}
WITH n LIMIT 2000
DETACH DELETE n
RETURN count(*) AS deleted
