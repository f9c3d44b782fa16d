// Of a session or of one interaction.
UNWIND $parents AS key
WITH COLLECT {
  CALL (key) {
    MATCH (session:Session {key: key})-[:HAS_INTERACTION]->(interaction) USING INDEX session:Session(key)
    RETURN session, interaction
    UNION ALL
    MATCH (session)-[:HAS_INTERACTION]->(interaction:Interaction {key: key}) USING INDEX interaction:Interaction(key)
    RETURN session, interaction
  }
  MATCH (interaction)-[:HAS_STEP]->(step) WHERE step.at >= coalesce($cutoffs[session.store], step.at)
  RETURN step ORDER BY step.position
} AS steps
RETURN size(steps) AS total, [step IN [step IN steps WHERE step.position > $after][..$limit] | step {.*}] AS nodes
