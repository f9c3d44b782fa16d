// Statements that rest on the message go with it, and its session is summarised again without it.
MATCH (owner)-[:WROTE]->(session)-[:HAS_INTERACTION]->(interaction)-[:HAS_MESSAGE]->(message:Message {key: $key})
USING INDEX message:Message(key)
SET owner.epoch = $epoch
WITH session, interaction, message
CALL (message) {
  MATCH (message)<-[basis:CITES|CORRECTS]-(insight)<-[:HOLDS]-(holder)
  WHERE type(basis) = 'CITES' OR COUNT { (insight)-[:CORRECTS]->() } = 1
  SET holder.epoch = $epoch
  DETACH DELETE insight
  RETURN count(*) AS insights
}
DETACH DELETE message
SET session.kept = session.kept - 1, session.summariseAt = coalesce(session.summariseAt, $now),
  session.due = coalesce(session.due, $now)
WITH session, interaction, insights
CALL (session, interaction) {
  WITH session, interaction WHERE NOT EXISTS { (interaction)-->() }
  SET session.interaction = CASE WHEN session.interaction <> interaction.id THEN session.interaction END
  DETACH DELETE interaction
}
RETURN insights
