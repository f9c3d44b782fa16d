MATCH (space:DataSpace {id: $space})
SET space.lock = true
REMOVE space.lock
WITH space WHERE space.stamp = $stamp
SET space.stamp = $next
MERGE (store:MemoryStore {key: $key})
SET store.body = $body, store.space = $space, store.expires = $expires
RETURN true AS saved
