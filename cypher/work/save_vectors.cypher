MATCH (owner:Individual {key: $owner})
SET owner.epoch = $epoch
WITH owner
CALL () {
  UNWIND $messages AS row
  MATCH (message:Message {key: row[0]})
  SET message.vector = row[1], message.embedder = $embedder
}
CALL () {
  UNWIND $statements AS row
  MATCH (insight:Insight {key: row[0]})
  SET insight.vector = row[1], insight.embedder = $embedder
}
