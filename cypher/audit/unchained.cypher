MATCH (entry:AuditEntry {unchained: $space})
WITH entry LIMIT $limit
WITH entry ORDER BY entry.key
RETURN collect(entry.key) AS keys, collect(entry.body) AS bodies
