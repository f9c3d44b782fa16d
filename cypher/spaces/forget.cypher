MATCH (space:RetiredSpace {id: $id})
DETACH DELETE space
