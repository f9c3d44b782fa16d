// Takes the lease if it is free. Its holder calls this again to keep it.
MATCH (follower:Follower {key: $key})
SET follower.lock = true
REMOVE follower.lock
WITH follower WHERE follower.holder = $holder OR (NOT $renewing AND follower.lease <= $now)
MATCH (space:DataSpace {id: follower.space})
SET follower.holder = $holder, follower.lease = $lease
RETURN space, follower {.job, .name, .cursor, .calls, .failures, .wakeAt} AS follower
