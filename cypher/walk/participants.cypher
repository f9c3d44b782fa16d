UNWIND $parents AS key
RETURN COLLECT {
  MATCH (session:Session {key: key})-[:HAS_PARTICIPANT]->(participant) USING INDEX session:Session(key)
  RETURN participant {.*} ORDER BY participant.joinedAt, participant.id
} AS nodes
