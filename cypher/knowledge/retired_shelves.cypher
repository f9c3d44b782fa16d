MATCH (shelf:KnowledgeShelf) WHERE shelf.retired = true
RETURN shelf.key AS prefix
