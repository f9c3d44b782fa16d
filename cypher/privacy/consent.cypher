UNWIND $groups AS keys
RETURN EXISTS { MATCH (member:Individual) WHERE member.key IN keys AND member.optedOut IS NOT NULL } AS optedOut
