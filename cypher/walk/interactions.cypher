UNWIND $parents AS key
WITH COLLECT {
  MATCH (session:Session {key: key})-[:HAS_INTERACTION]->(interaction) USING INDEX session:Session(key)
  RETURN interaction ORDER BY interaction.position
} AS interactions
RETURN size(interactions) AS total,
  [interaction IN [interaction IN interactions WHERE interaction.position > $after][..$limit] | interaction {.*}] AS nodes
