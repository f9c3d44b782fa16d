// A document that is due: its accepted version, or else its live one, whose vectors are another model's.
MATCH (document:KnowledgeDocument {key: $key}) WHERE document.due IS NOT NULL
WITH document, document.state = 'INDEXING' AS accepted
RETURN CASE WHEN accepted THEN document.pending ELSE document.live END AS edition,
  CASE WHEN accepted THEN document.pendingChunks END AS chunks,
  COLLECT {
    MATCH (document)-[:HAS_CHUNK]->(chunk) WHERE NOT accepted
    WITH chunk ORDER BY chunk.position
    RETURN [chunk.headings, chunk.text, chunk.page]
  } AS liveChunks,
  [(document)-[:HAS_CHUNK]->(chunk) WHERE chunk.embedder = $embedder | chunk.key] AS embedded
