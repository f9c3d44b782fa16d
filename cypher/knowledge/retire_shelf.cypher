// Frees the name at once. The new key lies under the documents' prefix, so the shelf is purged with them.
MATCH (shelf:KnowledgeShelf {id: $shelf})
SET shelf.key = $prefix, shelf.retired = true
