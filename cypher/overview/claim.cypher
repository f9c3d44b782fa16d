// Lets one worker at a time count a space.
MERGE (overview:Overview {key: $prefix})
SET overview.lock = true
REMOVE overview.lock
WITH overview WHERE coalesce(overview.lease, 0) <= $now
SET overview.lease = $lease
RETURN true AS claimed
