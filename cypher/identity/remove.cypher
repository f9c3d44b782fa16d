// A record's founded ids go to its survivor, or else with it.
UNWIND $rows AS row
MATCH (i:Individual {key: $prefix + row[0]})
CALL (i, row) {
  MATCH (survivor:Individual {key: $prefix + row[1]})
  MATCH (i)<-[founded:FOUNDED_BY]-(u)
  CREATE (u)-[:FOUNDED_BY]->(survivor)
  DELETE founded
}
WITH i
UNWIND [i] + [(i)<-[:FOUNDED_BY|ABOUT]-(owned) | owned] AS doomed
WITH DISTINCT doomed
DETACH DELETE doomed
