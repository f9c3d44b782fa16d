MATCH (shelf:KnowledgeShelf {id: $shelf})
MATCH (document:KnowledgeDocument) WHERE document.key IN $keys
WITH shelf, document, [(document)-[:HAS_CHUNK]->(chunk) | chunk] AS chunks
FOREACH (gone IN chunks + document | DETACH DELETE gone)
WITH shelf, sum(size(chunks)) AS removed
SET shelf.chunks = shelf.chunks - removed, shelf.stamp = $stamp
