MATCH (space:DataSpace)
WITH space, coalesce(space.auditDays, $days) AS days WHERE space.createdAt < $now - days * 86400000000
RETURN space.id AS id, days
