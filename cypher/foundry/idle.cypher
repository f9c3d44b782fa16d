// Some of a private source's records that hold no memory.
MATCH (record:Individual) WHERE record.key STARTS WITH $prefix AND NOT EXISTS { (record)-[:OWNS|WROTE|HOLDS]->() }
WITH record LIMIT $limit
RETURN collect(record.id) AS ids
