// Every id that leads to the profile of one of these records: its records' ids, and the unified ids that they founded.
MATCH (space:DataSpace {id: $space})
UNWIND $ids AS id
MATCH (record:Individual {key: $prefix + id})-[link:LINKED_TO]->(profile) USING INDEX record:Individual(key)
WHERE link.since <= space.version < link.until
WITH DISTINCT space, profile
MATCH (profile)<-[link:LINKED_TO]-(i) WHERE link.since <= space.version < link.until
UNWIND [i.id] + [(i)<-[:FOUNDED_BY]-(founded) | founded.id] AS alias
RETURN collect(alias) AS aliases
