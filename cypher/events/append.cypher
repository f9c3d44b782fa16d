// An event has no position until it has committed. Those of a publish wait until version $since is the published one.
// Every event is dated by Neo4j's clock and under the write's locks, so that the order of time is the order of effect.
WITH datetime.realtime() AS now
UNWIND range(0, size($rows) - 1) AS n
WITH now.epochSeconds * 1000000 + now.microsecond + n AS at, $rows[n] AS row
CREATE (event:Event {
  pendingIn: CASE WHEN $since IS NULL THEN $space END, stagedIn: CASE WHEN $since IS NOT NULL THEN $space END,
  since: $since, at: at, kind: row[0], cause: row[1], ids: row[2], previousIds: row[3], name: row[4]
})
WITH event, row
CALL (event, row) {
  CALL (row) {
    UNWIND row[5] AS id
    MATCH (i:Individual {key: $prefix + id}) RETURN i
    UNION
    UNWIND row[3] + row[2] AS id
    MATCH (:UnifiedIndividual {key: $prefix + id})-[:FOUNDED_BY]->(i) RETURN i
  }
  CREATE (event)-[:CONCERNS]->(i)
}
CALL (event, row) {
  UNWIND row[6] AS key
  MATCH (engagement:Engagement {key: key})
  CREATE (event)-[:NAMES]->(engagement)
}
