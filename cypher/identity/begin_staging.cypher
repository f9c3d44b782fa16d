// The mark goes when the version moves, so one that is found was left by a publish that never ended.
MATCH (space:DataSpace {id: $space})
WITH space, space.staging IS NOT NULL AS interrupted
SET space.staging = true
RETURN interrupted
