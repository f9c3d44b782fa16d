// A call that came during the turn still stands.
MATCH (follower:Follower {key: $key})
SET follower.lock = true
REMOVE follower.lock
WITH follower WHERE follower.holder = $holder
SET follower.cursor = $cursor, follower.lease = $lease, follower.failures = $failures, follower.holder = null,
  follower.wakeAt = CASE WHEN follower.calls = $calls THEN $wakeAt ELSE 0 END
