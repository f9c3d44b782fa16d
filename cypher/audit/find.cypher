MATCH (entry:AuditEntry) WHERE entry.key STARTS WITH $prefix
RETURN entry {.position, .body, .individualId} AS found
