// A shelf's searchable documents, grouped by their metadata. Nothing if the caller's copy still holds.
MATCH (shelf:KnowledgeShelf {id: $shelf})
WITH shelf.stamp AS stamp
RETURN stamp, COLLECT {
  UNWIND CASE WHEN stamp <> $known THEN [$prefix] END AS prefix
  MATCH (document:KnowledgeDocument) WHERE document.key STARTS WITH prefix AND document.metadata IS NOT NULL
  WITH document.metadata AS metadata, collect(document.ref) AS refs, sum(document.size) AS chunks
  RETURN [metadata, refs, chunks]
} AS groups
