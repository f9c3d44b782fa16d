MERGE (space:DataSpace {name: $name})
ON CREATE SET space.id = $id, space.stamp = $stamp, space.version = 1, space.createdAt = $now
RETURN space
