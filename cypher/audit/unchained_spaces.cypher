MATCH (space:DataSpace) WHERE EXISTS { MATCH (:AuditEntry {unchained: space.id}) }
RETURN space.id AS id
