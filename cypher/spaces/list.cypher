MATCH (space:DataSpace) WHERE space.name IS NOT NULL
RETURN space ORDER BY space.name
