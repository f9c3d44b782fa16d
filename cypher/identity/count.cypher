MATCH (space:DataSpace {id: $space})
RETURN space.version AS version, COUNT { MATCH (i:Individual) WHERE i.key STARTS WITH $prefix } AS individuals
