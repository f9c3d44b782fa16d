MATCH (placing:Placing) WHERE placing.key STARTS WITH $prefix
WITH placing LIMIT $limit
DELETE placing
RETURN count(*) AS deleted
