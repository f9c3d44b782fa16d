CALL () {
  UNWIND $founded AS row
  MATCH (i:Individual {key: $prefix + row[0]})
  CREATE (u:UnifiedIndividual {key: $prefix + row[1], id: row[1], born: $now})-[:FOUNDED_BY]->(i)
  CREATE (i)-[:LINKED_TO {since: $since, until: $forever}]->(u)
}
CALL () {
  UNWIND $joined AS row
  MATCH (i:Individual {key: $prefix + row[0]})
  MATCH (u:UnifiedIndividual {key: $prefix + row[1]})
  CREATE (i)-[:LINKED_TO {since: $since, until: $forever}]->(u)
}
