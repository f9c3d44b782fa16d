MATCH (entry:AuditEntry) WHERE entry.space = $space AND entry.position > $after
RETURN entry.position AS position, entry.body AS body, entry.hash AS hash, entry.subject AS subject,
  entry.individualId AS individualId
ORDER BY entry.space, entry.position LIMIT $limit
