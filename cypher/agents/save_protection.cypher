MATCH (space:DataSpace {id: $space})
SET space.lock = true
REMOVE space.lock
WITH space WHERE space.stamp = $stamp
SET space.stamp = $next, space.protection = $body, space.auditDays = $days
RETURN true AS saved
