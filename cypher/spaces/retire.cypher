// From here on nothing finds the space. Its id is kept until its nodes are gone, so that a crash leaves none behind.
MATCH (space:DataSpace {name: $name})
CALL (space) {
  MATCH (space)<-[:OPENS]-(apiKey:ApiKey)
  DETACH DELETE apiKey
}
REMOVE space:DataSpace, space.name
SET space:RetiredSpace
RETURN space.id AS id
