// Moves the feed's beginning past one batch of old events, but never past what a follower has yet to handle.
MATCH (feed:Feed {space: $space})
SET feed.lock = true
REMOVE feed.lock
WITH feed, feed.expired AS expired, COLLECT {
  MATCH (follower:Follower) WHERE follower.key STARTS WITH $prefix RETURN min(follower.cursor)
}[0] AS slowest
WITH feed, expired, COLLECT {
  MATCH (event:Event {space: $space}) WHERE expired < event.position <= coalesce(slowest, feed.length)
  RETURN [event.position, event.at] ORDER BY event.space, event.position LIMIT $limit
} AS oldest
WITH feed, expired, oldest, [each IN oldest WHERE each[1] >= $cutoff | each[0]][0] AS kept
SET feed.expired = coalesce([each IN oldest WHERE kept IS NULL OR each[0] < kept | each[0]][-1], expired)
RETURN feed.expired AS expired
