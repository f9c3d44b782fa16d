// Ends the lease, and sets when each session next needs work, if ever.
MATCH (session:Session) WHERE session.key IN $sessions
WITH session ORDER BY session.key
SET session.lock = true
REMOVE session.lock
WITH session
SET session.lease = CASE WHEN session.key IN $failed THEN $retryAt END,
  session.due = CASE WHEN EXISTS { (session)-[:AWAITS]->() } THEN session.due ELSE session.summariseAt END
