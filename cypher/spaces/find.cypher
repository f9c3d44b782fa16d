MATCH (space:DataSpace {name: $name})
RETURN space
