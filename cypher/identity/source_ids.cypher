MATCH (i:Individual) WHERE i.key STARTS WITH $prefix AND i.record IS NOT NULL
RETURN collect(i.id) AS ids
