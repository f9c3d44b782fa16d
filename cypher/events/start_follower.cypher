// A new follower begins at $cursor. New or not, it gets a turn at once.
MERGE (follower:Follower {key: $key})
ON CREATE SET follower.space = $space, follower.job = $job, follower.name = $name, follower.cursor = $cursor,
  follower.lease = 0, follower.calls = 0, follower.failures = 0
SET follower.calls = follower.calls + 1, follower.wakeAt = 0
