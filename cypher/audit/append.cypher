// A read is flushed a moment later, so its record's id is kept only if that has not been erased meanwhile.
UNWIND $rows AS entries
UNWIND entries AS row
WITH row.entry.unchained AS space, collect(row) AS rows
MATCH (:DataSpace {id: space})
UNWIND rows AS row
OPTIONAL MATCH (about:Individual {key: row.about})
MERGE (entry:AuditEntry {key: row.entry.key})
ON CREATE SET entry = row.entry, entry.individualId = about.id
