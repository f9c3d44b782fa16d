// What each record has gained in a store since a revision, as columns. Reads are not isolated from a commit in
// progress, so the lock waits one out: otherwise a cache could note a revision without its messages.
UNWIND $members AS member
MATCH (owner:Individual {key: member.key})
SET owner.lock = true
REMOVE owner.lock
WITH collect([owner, member.since]) AS locked
WITH locked, COLLECT {
  MATCH (other:Individual) WHERE other.key IN $profile UNWIND other.voices AS voice RETURN voice
} AS voices
UNWIND locked AS member
WITH member[0] AS owner, member[1] AS since, voices
CALL (owner, since, voices) {
  MATCH (owner)-[:WROTE]->(session)
  WHERE session.rev > since AND (session.store = $store OR $store IN session.sharedWith)
  MATCH (message:Message) USING INDEX message:Message(session, number)
  WHERE message.session = session.key AND message.number > 0 AND message.rev > since
    AND message.at >= coalesce($cutoffs[session.store], message.at)
    AND all(voice IN coalesce(message.seen, []) WHERE voice IN voices)
  RETURN [
    collect(message.key), collect(message.position), collect(session.id), collect(message.role), collect(message.agent),
    collect(message.content), collect(message.at),
    collect(CASE WHEN message.embedder = $embedder THEN message.vector ELSE false END)
  ] AS turns, min(message.at - $cutoffs[session.store]) AS turnsLast
}
CALL (owner, since, voices) {
  MATCH (owner)-[:HOLDS]->(insight)
  WHERE insight.rev > since AND insight.store = $store
    AND insight.at >= coalesce($cutoffs[$store], insight.at)
    AND all(voice IN coalesce(insight.seen, []) WHERE voice IN voices)
  RETURN [
    collect(insight.body), collect(CASE WHEN insight.embedder = $embedder THEN coalesce(insight.vector, false) ELSE false END)
  ] AS statements, min(insight.at - $cutoffs[$store]) AS statementsLast
}
RETURN owner.id AS id, owner.epoch AS epoch, owner.rev AS rev, turns, statements, turnsLast, statementsLast
