MATCH (:DataSpace {id: $space})
MERGE (chain:AuditChain {key: $key})
SET chain.lock = true
REMOVE chain.lock
RETURN chain.head AS head
