UNWIND $shelves AS id
OPTIONAL MATCH (shelf:KnowledgeShelf {id: id})
RETURN collect(coalesce(shelf.chunks, 0)) AS chunks
