RETURN COUNT { MATCH (session:Session)-[:AWAITS]->() WHERE session.due IS NOT NULL AND session.space = $space } AS waiting,
  COUNT { MATCH (:Message {failedIn: $space}) } AS failed,
  COUNT { MATCH (session:Session) WHERE session.due <= $now AND session.space = $space } AS due
