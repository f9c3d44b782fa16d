MATCH (document:KnowledgeDocument {key: $key})
SET document.attempts = coalesce(document.attempts, 0) + 1
WITH document, document.attempts >= $attempts AS last WHERE document.due IS NOT NULL
SET document.due = CASE WHEN NOT last THEN $due END,
  document.state = CASE WHEN last AND document.state = 'INDEXING' THEN 'FAILED' ELSE document.state END
