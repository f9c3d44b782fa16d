// The events at these positions, each with what it is about today. Whatever was erased is no longer there to be named.
MATCH (space:DataSpace {id: $space})
WITH space.version AS version
WITH COLLECT {
  UNWIND $positions AS position
  MATCH (event:Event {space: $space, position: position})
  OPTIONAL MATCH (event)-[:HAPPENED_IN]->(session)<-[:HAS_SESSION]-(conversation)
  RETURN [
    position, event.kind, event.cause, event.at, event.name, event.ids, event.previousIds,
    COLLECT {
      UNWIND [(event)-[:CONCERNS]->(i) | i] + [(event)-[:HAPPENED_IN]->()<-[:WROTE]-(i) | i]
        + [(event)-[:CHANGED]->()<-[:HOLDS]-(i) | i] AS i
      MATCH (i)-[link:LINKED_TO]->(profile) WHERE link.since <= version < link.until
      RETURN DISTINCT [i.id, profile.id]
    },
    CASE WHEN session IS NOT NULL THEN [
      conversation.id, session.id, session.agent, [session.store] + session.sharedWith, conversation.parties,
      [(conversation)<-[:OWNS]-()-[link:LINKED_TO]->(profile) WHERE link.since <= version < link.until | profile.id][0]
    ] END,
    COLLECT {
      UNWIND range(coalesce(event.first, 1), coalesce(event.last, 0)) AS number
      MATCH (message:Message {session: session.key, number: number}) RETURN message.id
    },
    [(event)-[:NAMES]->(engagement) | [engagement.id, engagement.source]],
    NOT EXISTS { (event)-[:CHANGED]->(insight) WHERE insight.summarises IS NULL }
  ]
} AS events
// Read last, so that it accounts for whatever expired meanwhile.
OPTIONAL MATCH (feed:Feed {space: $space})
RETURN events, coalesce(feed.expired, 0) AS expired
