// Tells every worker to drop the cached copies that have lost something.
MATCH (space:DataSpace {id: $space})
SET space.erasures = $stamp
