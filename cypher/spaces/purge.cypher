// Deletes one batch of the agents, stores and memory of a retired space.
CALL () {
  MATCH (n:Message) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Step) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Interaction) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Insight) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Session) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Conversation) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Agent) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:MemoryStore) WHERE n.key STARTS WITH $prefix RETURN n
}
WITH n LIMIT 5000
FOREACH (participant IN [(n)-[:HAS_PARTICIPANT]->(p) | p] | DETACH DELETE participant)
DETACH DELETE n
RETURN count(*) AS deleted
