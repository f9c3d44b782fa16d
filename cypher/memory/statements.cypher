// The statements that each group of records holds, as [holder, store, body].
MATCH (space:DataSpace {id: $space})
UNWIND $groups AS keys
RETURN COLLECT {
  MATCH (holder:Individual)-[:HOLDS]->(insight:Insight)
  WHERE holder.key IN keys AND insight.at >= coalesce($cutoffs[insight.store], insight.at)
    AND all(voice IN coalesce(insight.seen, []) WHERE voice IN holder.voices OR EXISTS {
      MATCH (holder)-[mine:LINKED_TO]->()<-[theirs:LINKED_TO]-(other)
      WHERE mine.since <= space.version < mine.until AND theirs.since <= space.version < theirs.until
        AND voice IN other.voices
    })
  RETURN [holder.id, insight.store, insight.body]
} AS held
