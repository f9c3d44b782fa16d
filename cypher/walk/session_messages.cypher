UNWIND $parents AS key
OPTIONAL MATCH (session:Session {key: key})
WITH key, session, $cutoffs[coalesce(session.store, '')] AS cutoff
RETURN CASE WHEN session.oldest < cutoff THEN COUNT {
    MATCH (message:Message) WHERE message.session = key AND message.number > 0 AND message.at >= cutoff
  } ELSE coalesce(session.kept, 0) END AS total,
  COLLECT {
    MATCH (message:Message)
    WHERE message.session = key AND message.number > $after AND message.at >= coalesce(cutoff, message.at)
    WITH message ORDER BY message.session, message.number LIMIT $limit
    RETURN message {.key, .session, .number, .role, .content, .at, .stated, .participantId, .metadata, .failure, .seen,
      waiting: EXISTS { (message)<-[:AWAITS]-() }}
  } AS nodes
