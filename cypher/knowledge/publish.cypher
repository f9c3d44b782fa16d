// Under the shelves' locks. A document is skipped if it has changed since its job was read, or if a chunk whose
// vector was to be kept has gone. It is then still due, or someone else has done it.
UNWIND $rows AS row
MATCH (document:KnowledgeDocument {key: row.key})
MATCH (shelf:KnowledgeShelf {id: row.shelf})
WITH row, document, shelf, document.state = 'INDEXING' AS accepted
WHERE document.due IS NOT NULL AND row.edition = CASE WHEN accepted THEN document.pending ELSE document.live END
  AND row.kept = COUNT {
    UNWIND row.chunks AS given
    MATCH (chunk:KnowledgeChunk {key: given.key}) WHERE given.new IS NULL AND chunk.embedder = $embedder
  }
CALL (row, document, shelf, accepted) {
  WITH row, document, shelf, accepted, COUNT { (document)-[:HAS_CHUNK]->() } AS before
  SET shelf.chunks = shelf.chunks - before + size(row.chunks), shelf.stamp = $stamp,
    document.live = row.edition, document.metadata = row.metadata, document.size = size(row.chunks),
    document.embedder = $embedder, document.due = null, document.attempts = null
  WITH document WHERE accepted
  SET document.source = document.pendingSource
  SET document.state = 'CURRENT'
  REMOVE document.pending, document.pendingSource, document.pendingChunks
}
CALL (row, document) {
  WITH document, [given IN row.chunks | given.key] AS keys
  MATCH (document)-[:HAS_CHUNK]->(gone) WHERE NOT gone.key IN keys
  DETACH DELETE gone
}
CALL (row, document) {
  UNWIND row.chunks AS given
  MERGE (chunk:KnowledgeChunk {key: given.key})
  WITH document, chunk, given, chunk.document IS NULL AS created
  SET chunk += coalesce(given.new, {}), chunk.position = given.position, chunk.page = given.page
  WITH document, chunk WHERE created
  SET chunk.document = document.ref
  CREATE (document)-[:HAS_CHUNK]->(chunk)
}
