// The review queue's entries about the given records.
MATCH (space:DataSpace {id: $space})
UNWIND $keys AS key
MATCH (:Individual {key: key})-[e:SUGGESTED]-() WHERE e.since <= space.version < e.until
WITH DISTINCT e
RETURN collect([type(e), startNode(e).id, endNode(e).id, e.rule, e.reason, e.score, e.kind, e.priority]) AS ties
