MATCH (d:Decision) WHERE d.key STARTS WITH $prefix AND NOT d.undone
RETURN collect(d.body) AS bodies
