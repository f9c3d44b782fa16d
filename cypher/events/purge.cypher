CALL () {
  MATCH (n:Follower) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Webhook) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Delivery) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Event {space: $space}) WHERE n.position IS NOT NULL RETURN n
  UNION ALL MATCH (n:Event {pendingIn: $space}) WHERE n.at IS NOT NULL RETURN n
  UNION ALL MATCH (n:Event {stagedIn: $space}) WHERE n.since IS NOT NULL RETURN n
  UNION ALL MATCH (n:Feed {space: $space}) RETURN n
}
WITH n LIMIT 5000
DETACH DELETE n
RETURN count(*) AS deleted
