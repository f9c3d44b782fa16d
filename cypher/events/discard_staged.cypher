// One batch of what an unfinished publish left.
MATCH (event:Event {pendingIn: $space}) WHERE event.at IS NOT NULL AND event.since > $version
WITH event LIMIT 5000
DELETE event
RETURN count(*) AS deleted
