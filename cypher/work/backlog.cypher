MATCH (session:Session) USING INDEX session:Session(due) WHERE session.due IS NOT NULL AND session.space = $space
WITH sum(COUNT { (session)-[:AWAITS]->() }) AS waiting, count(CASE WHEN session.due <= $now THEN 1 END) AS due
RETURN waiting, COUNT { MATCH (:Message {failedIn: $space}) } AS failed, due
