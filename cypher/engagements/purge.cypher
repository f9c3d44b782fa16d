CALL () {
  MATCH (n:Engagement) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Census) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Membership) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Placing) WHERE n.key STARTS WITH $prefix RETURN n
}
WITH n LIMIT 5000
DETACH DELETE n
RETURN count(*) AS deleted
