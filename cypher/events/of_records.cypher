UNWIND $ids AS id
MATCH (i:Individual {key: $prefix + id})
UNWIND [(i)<-[:CONCERNS]-(event) | event] + [(i)-[:WROTE]->()<-[:HAPPENED_IN]-(event) | event]
  + [(i)-[:HOLDS]->()<-[:CHANGED]-(event) | event] AS event
WITH event WHERE $after < event.position <= $last AND event.kind IN $kinds
WITH DISTINCT event.position AS position ORDER BY position LIMIT $limit
RETURN collect(position) AS positions
