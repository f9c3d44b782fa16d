MATCH (d:Decision) WHERE d.key STARTS WITH $prefix
RETURN collect(d.body) AS bodies
