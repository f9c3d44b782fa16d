MATCH (entry:AuditEntry) WHERE entry.subject IN $subjects AND entry.position > 0
WITH entry ORDER BY entry.position
WITH collect(entry) AS entries
RETURN size(entries) AS total, [entry IN [entry IN entries WHERE entry.position > $after][..$limit] |
  entry {.position, .body, .individualId}
] AS nodes
