// Notes whether the receiver may recall more than this conversation, and lets its store recall the sessions that the
// giver's store could.
MATCH (conversation)-[:HAS_SESSION]->(receiving:Session {key: $session}) USING INDEX receiving:Session(key)
WITH conversation, receiving, $restricted OR coalesce($giver IN conversation.restrictedFor, false) AS restricted
// A retry finds the receiver marked and the giver closed, and is no news.
FOREACH (_ IN CASE WHEN receiving.restricted IS NULL OR EXISTS { (:Session {key: $giving, status: 'ACTIVE'}) } THEN [1] END |
  CREATE (:Event {
    pendingIn: receiving.space, kind: 'HANDOFF', at: [now IN [datetime.realtime()] | now.epochSeconds * 1000000 + now.microsecond][0]
  })-[:HAPPENED_IN]->(receiving)
)
SET receiving.restricted = restricted,
  conversation.restrictedFor = [agent IN conversation.restrictedFor WHERE agent <> coalesce($agent, '')]
    + CASE WHEN restricted AND $agent IS NOT NULL THEN [$agent] ELSE [] END
WITH conversation, receiving, restricted
CALL (conversation, receiving) {
  MATCH (conversation)-[:HAS_SESSION]->(session)<-[:WROTE]-(writer)
  WITH session, writer, [session.store] + session.sharedWith AS stores
  WHERE $store IN stores AND NOT receiving.store IN stores
  SET session.sharedWith = session.sharedWith + receiving.store, writer.epoch = $epoch
}
RETURN restricted
