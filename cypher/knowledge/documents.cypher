MATCH (document:KnowledgeDocument) WHERE document.key IN $keys
RETURN collect([document.id, document.state, document.live, document.pending]) AS documents
