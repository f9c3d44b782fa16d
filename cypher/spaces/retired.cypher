MATCH (space:RetiredSpace)
RETURN space.id AS id
