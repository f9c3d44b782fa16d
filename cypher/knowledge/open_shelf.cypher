// A collection's shelf counts its chunks, and is locked by every write to its documents.
MERGE (shelf:KnowledgeShelf {key: $key})
ON CREATE SET shelf.id = $id, shelf.stamp = $id, shelf.chunks = 0
SET shelf.lock = true
REMOVE shelf.lock
RETURN shelf.id AS id, shelf.retired IS NOT NULL AS retired
