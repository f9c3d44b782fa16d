// Drops the stand-ins that no part waits for, and says who now owns each of $keys.
CALL () {
  UNWIND $parents AS key
  MATCH (parent:Engagement {key: key}) WHERE parent.body IS NULL
  SET parent.lock = true
  REMOVE parent.lock
  WITH parent WHERE parent.body IS NULL AND NOT EXISTS { (parent)-[:HAS_PART]->() }
  DETACH DELETE parent
}
RETURN COLLECT {
  UNWIND $keys AS key
  MATCH (engagement:Engagement {key: key})<-[:HAS_PART*0..2]-()<-[:HAS_ENGAGEMENT]-(owner)
  USING INDEX engagement:Engagement(key)
  RETURN [key, owner.id]
} AS owners
