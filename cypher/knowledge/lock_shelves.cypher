MATCH (shelf:KnowledgeShelf) WHERE shelf.id IN $shelves
WITH shelf ORDER BY shelf.id
SET shelf.lock = true
REMOVE shelf.lock
WITH shelf WHERE shelf.retired IS NULL
RETURN collect(shelf.id) AS shelves
