UNWIND $rows AS row
MERGE (d:Decision {key: $prefix + row.id})
SET d.body = row.body, d.undone = row.undone
FOREACH (about IN [(d)-[about:ABOUT]->() | about] | DELETE about)
WITH d, row
UNWIND row.about AS id
MATCH (i:Individual {key: $prefix + id})
CREATE (d)-[:ABOUT]->(i)
