// Closes one session, or with no $session the conversation and all of its sessions.
MATCH (conversation:Conversation {key: $conversation})
SET conversation.lock = true
REMOVE conversation.lock
FOREACH (_ IN CASE WHEN $session IS NULL AND conversation.status = 'ACTIVE' THEN [1] END |
  SET conversation.status = 'COMPLETED', conversation.endedAt = $now
)
WITH conversation, COLLECT {
  MATCH (conversation)-[:HAS_SESSION]->(session) WHERE $session IS NULL OR session.key = $session RETURN session
} AS sessions
FOREACH (session IN [session IN sessions WHERE session.status = 'ACTIVE'] |
  SET session.status = 'COMPLETED', session.endedAt = $now
  CREATE (:Event {
    pendingIn: session.space, kind: 'SESSION_CLOSED', at: [now IN [datetime.realtime()] | now.epochSeconds * 1000000 + now.microsecond][0]
  })-[:HAPPENED_IN]->(session)
  FOREACH (_ IN CASE WHEN session.due IS NOT NULL THEN [1] END | SET session.due = $now, session.summariseAt = $now)
)
RETURN [session IN sessions WHERE session.due IS NOT NULL | session.key] AS unfinished
