MATCH (session:Session {key: $key})<-[:WROTE]-(owner)
RETURN session {.*, ownerId: owner.id, ownerKind: owner.kind} AS session
