// The index knows nothing of data spaces or filters: of its $width nearest, few may qualify.
CALL db.index.vector.queryNodes('knowledge_meaning', $width, $vector) YIELD node, score
WITH collect(node) AS nearest, min(score) AS farthest
RETURN 2 * farthest - 1 AS farthest, COLLECT {
  UNWIND nearest AS chunk
  WITH chunk WHERE chunk.shelf IN $shelves AND chunk.embedder = $embedder
    AND ($documents IS NULL OR chunk.document IN $documents)
  WITH chunk LIMIT $limit
  RETURN [chunk.key, chunk.terms, chunk.vector]
} AS candidates
