// Gives the next positions to one batch of committed events.
MERGE (feed:Feed {space: $space})
SET feed.lock = true
REMOVE feed.lock
WITH feed
MATCH (space:DataSpace {id: $space})
WITH feed, coalesce(feed.length, 0) AS length, COLLECT {
  MATCH (event:Event {pendingIn: $space}) WHERE event.at IS NOT NULL AND event.since <= space.version
  RETURN event ORDER BY event.pendingIn, event.at LIMIT $limit
} AS events
SET feed.length = length + size(events)
FOREACH (n IN range(1, size(events)) | FOREACH (event IN [events[n - 1]] |
  SET event.space = $space, event.position = length + n
  REMOVE event.pendingIn, event.since
))
RETURN size(events) AS numbered, length + size(events) AS length
