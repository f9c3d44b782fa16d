MATCH (space:DataSpace {id: $space})
SET space.version = $version
REMOVE space.staging
