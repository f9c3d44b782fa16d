RETURN COLLECT {
  UNWIND $messages AS served
  MATCH (session:Session {ref: served[0]}) WHERE session.space = $space
  MATCH (message:Message) WHERE message.session = session.key AND message.number > 0 AND message.position = served[1]
  RETURN [served[0], served[1], message.content]
} AS messages, COLLECT {
  MATCH (insight:Insight) WHERE insight.key IN $insights RETURN insight.body
} AS statements
