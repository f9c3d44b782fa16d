// Sets each document's pending version, or with nulls clears it. The live one is not touched.
UNWIND $rows AS row
MERGE (document:KnowledgeDocument {key: row.key})
ON CREATE SET document.id = row.id, document.ref = row.ref
SET document.pending = row.pending, document.pendingSource = row.source, document.pendingChunks = row.chunks,
  document.state = row.state, document.due = row.due, document.attempts = null
