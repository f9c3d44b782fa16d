// What was made of some of a session's messages.
MATCH (session:Session {key: $key})
WITH COLLECT {
  MATCH (message:Message)
  WHERE message.session = $key AND $after < message.number <= $last AND message.at >= coalesce($cutoff, message.at)
  RETURN message
} AS messages
RETURN [message IN messages WHERE message.role IN $roles | message.content] AS texts,
  [message IN messages WHERE message.failedIn IS NOT NULL | message.failure] AS failures,
  COLLECT {
    UNWIND messages AS message
    MATCH (message)<-[:CITES]-(insight {extractedFrom: message.key})
    RETURN [insight.key, insight.act, insight.vector IS NOT NULL]
  } AS statements
