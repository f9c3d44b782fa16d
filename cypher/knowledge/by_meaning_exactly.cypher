// Every chunk of some shelves, or of some documents. Another model's vector may have another length.
CALL () {
  UNWIND $prefixes AS prefix
  MATCH (chunk:KnowledgeChunk) WHERE chunk.key STARTS WITH prefix RETURN chunk
  UNION ALL
  UNWIND $documents AS document
  MATCH (chunk:KnowledgeChunk {document: document}) RETURN chunk
}
WITH chunk WHERE chunk.embedder = $embedder
WITH chunk ORDER BY vector.similarity.cosine(chunk.vector, $vector) DESC LIMIT $limit
RETURN collect([chunk.key, chunk.terms, chunk.vector]) AS candidates
