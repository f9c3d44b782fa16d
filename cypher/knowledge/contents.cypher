MATCH (document:KnowledgeDocument {key: $key})
RETURN document.live AS live, document.pending AS pending,
  CASE WHEN $pending THEN document.pendingSource ELSE document.source END AS source,
  CASE WHEN $pending THEN document.pendingChunks END AS chunks,
  COLLECT {
    MATCH (document)-[:HAS_CHUNK]->(chunk) WHERE NOT $pending
    WITH chunk ORDER BY chunk.position
    RETURN [chunk.headings, chunk.text, chunk.page]
  } AS liveChunks
