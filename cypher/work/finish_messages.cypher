// Stores the vectors and clears the way for new statements. Whoever finishes a message second finds nothing to do.
UNWIND $messages AS row
MATCH (owner)-[:WROTE]->(session)-[awaits:AWAITS]->(message:Message {key: row.key}) USING INDEX message:Message(key)
// It may have been erased, and its id used again, while it was being analysed.
WHERE message.content = row.text
DELETE awaits
SET message.vector = row.vector, message.embedder = $embedder, message.rev = owner.rev, session.rev = owner.rev
REMOVE message.attempts, message.failure, message.failedIn
WITH owner, message, row
CALL (owner, message, row) {
  MATCH (message)<-[:CITES]-(old {extractedFrom: message.key}) WHERE row.statements IS NOT NULL
  // A cache can add and replace, but to lose a statement it must start again.
  FOREACH (_ IN CASE WHEN NOT old.key IN row.statements THEN [1] END | SET owner.epoch = $epoch)
  DETACH DELETE old
}
RETURN message.key AS key
