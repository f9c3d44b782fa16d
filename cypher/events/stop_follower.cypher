MATCH (follower:Follower {key: $key})
DELETE follower
