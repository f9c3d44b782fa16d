// One batch of what an unfinished publish left.
MATCH (event:Event {stagedIn: $space}) WHERE event.since > $version
WITH event LIMIT 5000
DETACH DELETE event
RETURN count(*) AS deleted
