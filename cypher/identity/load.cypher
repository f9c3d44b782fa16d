// Writes new records that are resolved already. Lists name a record by its place in $records.
// A key bears $load for as long as only this import has touched it. `foreign` are the others: then roll back.
CALL () {
  UNWIND range(0, size($records) - 1) AS place
  WITH place, $records[place] AS row
  CREATE (i:Individual {
    key: $prefix + row[0], id: row[0], source: row[1], kind: row[2], record: row[3], terms: row[4], epoch: $epoch
  })
  WITH i ORDER BY place
  RETURN collect(i) AS made
}
CALL (made) {
  UNWIND range(0, size($hashes) - 1) AS place
  MERGE (k:Key {hash: $hashes[place]})
  ON CREATE SET k.load = $load
  ON MATCH SET k.lock = true, k.lock = null
  FOREACH (i IN [holder IN $holders[place] | made[holder]] | CREATE (i)-[:HAS_KEY]->(k))
  RETURN collect(CASE WHEN k.value IS NULL AND coalesce(k.load, -1) <> $load THEN $hashes[place] END) AS foreign,
    collect(CASE WHEN k.value IS NOT NULL THEN $hashes[place] END) AS marked
}
FOREACH (row IN $profiles |
  CREATE (u:UnifiedIndividual {key: $prefix + row[0], id: row[0], born: $now})
  FOREACH (i IN [made[row[1][0]]] | CREATE (u)-[:FOUNDED_BY]->(i))
  FOREACH (i IN [member IN row[1] | made[member]] | CREATE (i)-[:LINKED_TO {since: $since, until: $forever}]->(u))
)
FOREACH (row IN $ties | FOREACH (i IN [made[row[1]]] | FOREACH (j IN [made[row[2]]] |
  CREATE (i)-[:$(row[0]) {
    rule: row[3], reason: row[4], score: row[5], kind: row[6], priority: row[7], place: $prefix + row[8],
    ruleHash: row[9], since: $since, until: $forever
  }]->(j)
)))
RETURN foreign, marked
