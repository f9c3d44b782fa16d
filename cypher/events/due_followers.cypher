// Those that nobody holds, and that have events to handle or asked to be woken. `followers` counts the others too.
MATCH (follower:Follower) WHERE follower.key > '' AND follower.job IN $jobs
MATCH (space:DataSpace {id: follower.space})
OPTIONAL MATCH (feed:Feed {space: space.id})
RETURN count(*) AS followers, collect(CASE WHEN follower.lease <= $now AND (
  follower.wakeAt <= $now OR follower.cursor < feed.length
  OR EXISTS { MATCH (event:Event {pendingIn: space.id}) WHERE event.at IS NOT NULL }
  OR EXISTS { MATCH (event:Event {stagedIn: space.id}) WHERE event.since <= space.version }
) THEN follower.key END) AS due
