RETURN CASE WHEN $counted THEN COUNT {
  MATCH (document:KnowledgeDocument) WHERE document.key STARTS WITH $prefix
    AND ($state IS NULL OR document.state = $state) AND (NOT $liveOnly OR document.live IS NOT NULL)
} ELSE 0 END AS total, COLLECT {
  MATCH (document:KnowledgeDocument) WHERE document.key > $after AND document.key < $end
    AND ($state IS NULL OR document.state = $state) AND (NOT $liveOnly OR document.live IS NOT NULL)
  WITH document ORDER BY document.key LIMIT $limit
  RETURN [document.id, document.state, document.live, document.pending]
} AS documents
