// Tells every worker to drop its cached copies.
MATCH (space:DataSpace {id: $space})
SET space.erasures = $stamp
