// Leases sessions whose work is due. The test is made again under the lock, as another worker may have won.
MATCH (session:Session) WHERE session.due <= $now AND coalesce(session.lease, 0) <= $now
WITH session ORDER BY session.due LIMIT $limit
WITH session ORDER BY session.key
SET session.lock = true
REMOVE session.lock
WITH session WHERE session.due <= $now AND coalesce(session.lease, 0) <= $now
SET session.lease = $lease
RETURN session.key AS key
