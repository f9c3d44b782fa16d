// Each conversation as one record's profile sees it; by default its owner's.
MATCH (space:DataSpace {id: $space})
UNWIND $wanted AS wanted
OPTIONAL MATCH (conversation:Conversation {key: wanted.key})<-[:OWNS]-(owner) USING INDEX conversation:Conversation(key)
  WHERE ($stores IS NULL OR any(store IN conversation.stores WHERE store IN $stores))
    AND ($party IS NULL OR $party IN conversation.parties)
OPTIONAL MATCH (viewer:Individual {key: coalesce(wanted.viewer, owner.key)})
RETURN conversation {
  .key, .id, .name, .channel, .metadata, .status, .startedAt, .endedAt, .place, .activity, ownerId: owner.id,
  agent: CASE WHEN $stores IS NULL OR all(store IN conversation.stores WHERE store IN $stores) THEN conversation.agent END
} AS conversation, [viewer.id] + [
  (viewer)-[mine:LINKED_TO]->()<-[theirs:LINKED_TO]-(other)
  WHERE mine.since <= space.version < mine.until AND theirs.since <= space.version < theirs.until | other.id
] AS members
