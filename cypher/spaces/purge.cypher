// Deletes one batch of a retired space's nodes. Each folder's purge.cypher is run, and has the labels of its own.
CALL () {
  MATCH (n:Message) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Step) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Interaction) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Insight) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Session) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Conversation) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Token) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Issuer) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Agent) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:MemoryStore) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:AuditEntry) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:AuditChain) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Receipt) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Suppression) WHERE n.key STARTS WITH $prefix RETURN n
}
WITH n LIMIT 5000
FOREACH (participant IN [(n)-[:HAS_PARTICIPANT]->(p) | p] | DETACH DELETE participant)
DETACH DELETE n
RETURN count(*) AS deleted
