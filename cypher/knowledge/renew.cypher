MATCH (document:KnowledgeDocument) WHERE document.key IN $keys
WITH document ORDER BY document.key
SET document.lock = true
REMOVE document.lock
WITH document WHERE document.due IS NOT NULL
SET document.due = $lease
