MATCH (space:DataSpace {id: $space})
RETURN space.version AS version, COLLECT {
  MATCH (census:Census) WHERE census.key STARTS WITH $prefix
  RETURN [census.name, census.print, census.size, census.cursor, census.checked]
} AS censuses
