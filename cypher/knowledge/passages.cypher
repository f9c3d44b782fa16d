MATCH (document)-[:HAS_CHUNK]->(chunk:KnowledgeChunk) WHERE chunk.key IN $keys
RETURN collect([chunk.key, chunk.headings, chunk.text, chunk.page, document.id, document.live]) AS passages
