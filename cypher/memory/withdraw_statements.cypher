// Summaries may quote the withdrawn words, so those of the same sessions are removed and queued to be made again.
MATCH (holder)-[:HOLDS]->(insight:Insight) USING INDEX insight:Insight(key) WHERE insight.key IN $keys
SET holder.epoch = $epoch
WITH insight, [(insight)-[:CITES]->(message) WHERE insight.summarises IS NULL | message.session] AS sessionKeys
FOREACH (_ IN CASE WHEN $delete THEN [1] END | DETACH DELETE insight)
WITH sessionKeys
MATCH (session:Session) WHERE session.key IN sessionKeys
WITH DISTINCT session
MATCH (session)<-[:WROTE]-()-[:HOLDS]->(summary {summarises: session.key})
SET session.due = $now, session.summariseAt = $now
DETACH DELETE summary
