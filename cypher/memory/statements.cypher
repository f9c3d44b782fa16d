// The statements that each group of records holds, as [holder, store, body]. An opt-out by anyone in the profile
// hides them all, and one that quotes a reply is withheld unless the records that the reply could draw on are here.
MATCH (space:DataSpace {id: $space})
UNWIND $groups AS keys
OPTIONAL MATCH (first:Individual {key: keys[0]})
WITH keys, [first] + [
  (first)-[mine:LINKED_TO]->()<-[theirs:LINKED_TO]-(other)
  WHERE mine.since <= space.version < mine.until AND theirs.since <= space.version < theirs.until | other
] AS profile
WITH keys, any(member IN profile WHERE member.optedOut IS NOT NULL) AS optedOut,
  reduce(voices = [], member IN profile | voices + CASE
    WHEN member.key IN keys OR NOT $confined THEN coalesce(member.voices, []) ELSE []
  END) AS voices
RETURN COLLECT {
  MATCH (holder:Individual)-[:HOLDS]->(insight) USING INDEX holder:Individual(key)
  WHERE holder.key IN keys AND insight.at >= coalesce($cutoffs[insight.store], insight.at)
    AND ($despiteOptOut OR NOT optedOut) AND all(voice IN coalesce(insight.seen, []) WHERE voice IN voices)
  RETURN [holder.id, insight.store, insight.body]
} AS held
