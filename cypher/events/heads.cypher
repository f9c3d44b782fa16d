// Where each feed begins and ends, and whether any event is waiting for its position.
UNWIND $spaces AS id
MATCH (space:DataSpace {id: id})
OPTIONAL MATCH (feed:Feed {space: id})
RETURN collect([id, coalesce(feed.expired, 0), coalesce(feed.length, 0),
  EXISTS { MATCH (event:Event {pendingIn: id}) WHERE event.at IS NOT NULL }
  OR EXISTS { MATCH (event:Event {stagedIn: id}) WHERE event.since <= space.version }
]) AS heads
