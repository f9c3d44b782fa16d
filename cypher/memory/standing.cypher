// Who shares the owner's profile now, with the stamps that validate a cached copy. No row means a stale catalog.
MATCH (space:DataSpace {id: $space}) WHERE space.stamp = $stamp
OPTIONAL MATCH (owner:Individual {key: $owner})
OPTIONAL MATCH (conversation:Conversation {key: $conversation})<-[:OWNS]-(starter) USING INDEX conversation:Conversation(key)
RETURN space.version AS version, owner.kind AS kind, starter.id AS starter, conversation.restrictedFor AS restrictedFor,
  conversation.parties AS parties,
  [member IN [owner] + [
    (owner)-[mine:LINKED_TO]->()<-[theirs:LINKED_TO]-(other)
    WHERE mine.since <= space.version < mine.until AND theirs.since <= space.version < theirs.until | other
  ] WHERE member IS NOT NULL |
    [member.id, member.epoch, coalesce(member.rev, 0), member.record IS NOT NULL, member.optedOut IS NOT NULL]
  ] AS members
