// The spaces in which many events are waiting for a position, or in which any is past its time.
MATCH (space:DataSpace)
WITH space.id AS id, space.version AS version
OPTIONAL MATCH (feed:Feed {space: id})
WITH id, version, feed, COLLECT {
  MATCH (event:Event {pendingIn: id}) WHERE event.at IS NOT NULL RETURN event.at ORDER BY event.pendingIn, event.at LIMIT $many
} AS waiting, COLLECT {
  MATCH (event:Event {space: id}) WHERE event.position > 0 RETURN event.at ORDER BY event.space, event.position LIMIT 1
} AS oldest
WHERE size(waiting) = $many OR waiting[0] < $cutoff OR oldest[0] < $cutoff
  OR EXISTS { MATCH (event:Event {stagedIn: id}) WHERE event.since <= version }
RETURN collect(id) AS spaces
