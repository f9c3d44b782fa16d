// Lets the receiving session's store recall the conversation, and notes whether its agent may recall more.
MATCH (conversation)-[:HAS_SESSION]->(receiving:Session {key: $session}) USING INDEX receiving:Session(key)
SET receiving.restricted = $restricted,
  conversation.restrictedFor = [agent IN conversation.restrictedFor WHERE agent <> coalesce($agent, '')]
    + CASE WHEN $restricted AND $agent IS NOT NULL THEN [$agent] ELSE [] END
WITH conversation, receiving WHERE NOT receiving.store IN conversation.sharedWith
MATCH (conversation)-[:HAS_SESSION]->(session)<-[:WROTE]-(writer)
WHERE session.store <> receiving.store
SET conversation.sharedWith = [store IN conversation.sharedWith WHERE store <> receiving.store] + receiving.store,
  session.sharedWith = session.sharedWith + receiving.store,
  writer.epoch = $epoch
