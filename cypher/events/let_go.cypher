// Before records are removed. A survivor takes over what concerned the record; with none, an event that says something
// of the record by name, such as a segment's, goes too. Gives the unified ids that will lead nowhere.
UNWIND $rows AS row
MATCH (i:Individual {key: $prefix + row[0]})
CALL (i, row) {
  MATCH (survivor:Individual {key: $prefix + row[1]})
  FOREACH (event IN [(i)<-[:CONCERNS]-(event) | event] | CREATE (event)-[:CONCERNS]->(survivor))
  FOREACH (webhook IN [(i)<-[:WATCHES]-(webhook) | webhook] | CREATE (webhook)-[:WATCHES]->(survivor))
}
WITH i WHERE row[1] IS NULL
WITH collect(i) AS going
CALL (going) {
  UNWIND going AS i
  MATCH (i)<-[:CONCERNS]-(event) WHERE event.name IS NOT NULL
  WITH event, count(*) AS leaving WHERE leaving = COUNT { (event)-[:CONCERNS]->() }
  FOREACH (delivery IN [(event)<-[:CARRIES]-(delivery) | delivery] | DETACH DELETE delivery)
  DETACH DELETE event
}
UNWIND going AS i
MATCH (i)<-[:FOUNDED_BY]-(founded)
RETURN collect([i.id, founded.id]) AS founded
