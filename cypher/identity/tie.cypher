// `place` orders the refusals and the review queue in their indexes, and `ruleHash` finds a rule's links.
UNWIND $rows AS row
MATCH (i:Individual {key: $prefix + row[1]})
MATCH (j:Individual {key: $prefix + row[2]})
CREATE (i)-[:$(row[0]) {
  rule: row[3], reason: row[4], score: row[5], kind: row[6], priority: row[7], place: $prefix + row[8],
  ruleHash: row[9], since: $since, until: $forever
}]->(j)
