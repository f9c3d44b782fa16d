MATCH (member:Individual) WHERE member.key IN $keys
SET member.optedOut = CASE WHEN $optedOut THEN coalesce(member.optedOut, $now) END
