// The query names the shelves, and the index yields its matches best first, so no filter can starve the results.
MATCH (space:DataSpace {id: $space}) WHERE space.stamp = $stamp
CALL () { MATCH (chunk:KnowledgeChunk) RETURN count(chunk) AS everywhere }
CALL () { MATCH (shelf:KnowledgeShelf) WHERE shelf.id IN $shelves RETURN sum(shelf.chunks) AS here }
RETURN everywhere, here, COLLECT {
  UNWIND CASE WHEN $query IS NOT NULL THEN [$query] END AS query
  CALL db.index.fulltext.queryNodes('knowledge_words', query, $options) YIELD node AS chunk
  WITH chunk WHERE $documents IS NULL OR chunk.document IN $documents
  WITH chunk LIMIT $limit
  RETURN [chunk.key, chunk.terms, CASE WHEN chunk.embedder = $embedder THEN chunk.vector END]
} AS candidates
