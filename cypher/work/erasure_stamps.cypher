MATCH (space:DataSpace)
RETURN space.id AS id, space.erasures AS stamp
