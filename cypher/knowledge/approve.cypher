MATCH (document:KnowledgeDocument {key: $key})
SET document.pending = $pending, document.state = 'INDEXING', document.due = $due, document.attempts = null
