// What else bears on the given records: their stored edges, and which of their keys are overused.
MATCH (space:DataSpace {id: $space})
UNWIND $keys AS key
MATCH (i:Individual {key: key})
RETURN i.id AS id,
  [(i)-[e:MATCHES|REFUSED]-(j) WHERE e.since <= space.version < e.until
    | [type(e), j.id, e.rule, e.reason, e.score]] AS ties,
  [(i)-[:HAS_KEY]->(k) WHERE k.value IS NOT NULL | k.value] AS overused
