UNWIND $keys AS key
MATCH (d:Decision {key: key})
DETACH DELETE d
