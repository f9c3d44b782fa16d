// Every id that leads to one of these profiles: its records' ids, and the unified ids that they founded.
MATCH (space:DataSpace {id: $space})
UNWIND $ids AS id
MATCH (profile:UnifiedIndividual {key: $prefix + id})<-[link:LINKED_TO]-(i) USING INDEX profile:UnifiedIndividual(key)
WHERE link.since <= space.version < link.until
UNWIND [i.id] + [(i)<-[:FOUNDED_BY]-(founded) | founded.id] AS alias
RETURN collect(alias) AS aliases
