CALL () {
  MATCH (document:KnowledgeDocument) WHERE document.embedder < $embedder RETURN document
  UNION ALL MATCH (document:KnowledgeDocument) WHERE document.embedder > $embedder RETURN document
}
WITH document WHERE document.due IS NULL
WITH document LIMIT 1000
SET document.due = $now
RETURN count(*) AS queued
