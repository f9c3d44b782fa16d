MATCH (d:Decision {key: $key})
RETURN d.body AS body
