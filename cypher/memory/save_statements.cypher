// Call with the holders locked and their revisions raised. A statement whose evidence has gone is dropped.
UNWIND $statements AS row
MATCH (holder:Individual {key: row.holder})
WITH row, holder, COLLECT { MATCH (message:Message) WHERE message.key IN row.cites RETURN message } AS cited
WHERE size(cited) = size(row.cites)
MERGE (insight:Insight {key: row.insight.key})
WITH row, holder, cited, insight
CALL (insight) {
  MATCH (insight)-[old:CITES|HOLDS]-()
  DELETE old
}
// It expires with the oldest of its evidence, and is withheld whenever any of that is.
SET insight = row.insight, insight.rev = holder.rev,
  insight.at = reduce(oldest = row.insight.at, message IN cited | CASE WHEN message.at < oldest THEN message.at ELSE oldest END),
  insight.seen = reduce(seen = [], message IN cited | seen + [voice IN coalesce(message.seen, []) WHERE NOT voice IN seen])
CREATE (holder)-[:HOLDS]->(insight)
FOREACH (message IN cited | CREATE (insight)-[:CITES]->(message))
// A correction is mostly the old words, so it is erased with the last message that they came from.
WITH row, holder, insight
CALL (row, insight) {
  MATCH (message:Message) WHERE message.key IN row.corrects
  CREATE (insight)-[:CORRECTS]->(message)
}
WITH row.space AS space, holder, row.insight.store AS store, collect(insight) AS insights
CREATE (event:Event {
  pendingIn: space, kind: 'INSIGHT_CHANGED', name: store, at: [now IN [datetime.realtime()] | now.epochSeconds * 1000000 + now.microsecond][0]
})
FOREACH (insight IN insights | CREATE (event)-[:CHANGED]->(insight))
