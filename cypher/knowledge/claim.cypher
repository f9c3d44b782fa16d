// A lease is a later due time. The test is made again under the lock, as another worker may have won.
MATCH (document:KnowledgeDocument) WHERE document.due <= $now
WITH document ORDER BY document.due LIMIT $limit
WITH document ORDER BY document.key
SET document.lock = true
REMOVE document.lock
WITH document WHERE document.due <= $now
SET document.due = $lease
RETURN collect(document.key) AS keys
