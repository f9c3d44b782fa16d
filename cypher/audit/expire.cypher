MATCH (entry:AuditEntry) WHERE entry.space = $space AND entry.position <= $floor
DELETE entry
