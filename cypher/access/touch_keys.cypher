UNWIND $rows AS row
MATCH (apiKey:ApiKey {id: row.id})
SET apiKey.lastUsedAt = row.at
