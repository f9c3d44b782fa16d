// A conversation's owner, and its latest session in these stores. With a $viewer, only that profile's sessions count.
MATCH (space:DataSpace {id: $space})
MATCH (conversation:Conversation {key: $conversation})<-[:OWNS]-(starter) USING INDEX conversation:Conversation(key)
WHERE $store IN conversation.stores AND ($party IS NULL OR $party IN conversation.parties)
RETURN coalesce(COLLECT {
  MATCH (conversation)-[:HAS_SESSION]->(session)<-[:WROTE]-(writer)
  WHERE $store IN [session.store] + session.sharedWith AND ($viewer IS NULL OR writer.id = $viewer OR EXISTS {
    MATCH (writer)-[mine:LINKED_TO]->()<-[theirs:LINKED_TO]-(other)
    WHERE other.id = $viewer AND mine.since <= space.version < mine.until AND theirs.since <= space.version < theirs.until
  })
  RETURN [writer.id, writer.kind, session.id] ORDER BY session.position DESC LIMIT 1
}[0], [starter.id, starter.kind, null]) AS seat
