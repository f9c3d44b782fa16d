// Keeps the definitions as they are until the transaction ends. No row means a stale catalog.
MATCH (space:DataSpace {id: $space})
SET space.lock = true
REMOVE space.lock
WITH space WHERE space.stamp = $stamp
RETURN true AS locked
