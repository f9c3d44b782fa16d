// Gives the next positions to one batch of committed events, once those of a finished publish have joined them.
// One that is dated after this began may have followed another that the index did not show yet, so it waits.
MERGE (feed:Feed {space: $space})
ON CREATE SET feed.length = 0, feed.expired = 0
SET feed.lock = true
REMOVE feed.lock
WITH feed, datetime.realtime() AS now
MATCH (space:DataSpace {id: $space})
CALL (space) {
  MATCH (event:Event {stagedIn: $space}) WHERE event.since <= space.version
  WITH event LIMIT $limit
  SET event.pendingIn = $space
  REMOVE event.stagedIn, event.since
  RETURN count(*) AS published
}
WITH feed, feed.length AS length, published, now.epochSeconds * 1000000 + now.microsecond AS now
WITH feed, length, published, CASE WHEN published > 0 THEN [] ELSE COLLECT {
  MATCH (event:Event {pendingIn: $space}) WHERE event.at <= now
  RETURN event ORDER BY event.pendingIn, event.at LIMIT $limit
} END AS events
SET feed.length = length + size(events)
FOREACH (n IN range(1, size(events)) | FOREACH (event IN [events[n - 1]] |
  SET event.space = $space, event.position = length + n
  REMOVE event.pendingIn
))
RETURN published > 0 OR size(events) = $limit AS more, length + size(events) AS length
