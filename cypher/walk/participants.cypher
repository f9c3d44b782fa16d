UNWIND $parents AS key
RETURN COLLECT {
  MATCH (:Session {key: key})-[:HAS_PARTICIPANT]->(participant)
  RETURN participant {.*} ORDER BY participant.joinedAt, participant.id
} AS nodes
