MATCH (session:Session) WHERE session.key IN $sessions AND session.kept > 0
WITH session ORDER BY session.key
SET session.due = $now, session.summariseAt = $now
WITH session
MATCH (message:Message) WHERE message.session = session.key AND message.number > 0
  AND (message.failedIn IS NOT NULL OR NOT $failedOnly)
MERGE (session)-[:AWAITS]->(message)
REMOVE message.attempts, message.failedIn
RETURN count(*) AS queued
