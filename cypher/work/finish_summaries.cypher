// A summary counts only if nothing was added or deleted while it was being made.
UNWIND $summaries AS row
MATCH (owner)-[:WROTE]->(session:Session {key: row.session}) USING INDEX session:Session(key)
WHERE session.summariseAt = row.summariseAt
REMOVE session.summariseAt
WITH owner, session, row
CALL (owner, row) {
  MATCH (old:Insight {key: row.key}) WHERE row.withdrawn
  SET owner.epoch = $epoch
  DETACH DELETE old
}
RETURN session.key AS key
