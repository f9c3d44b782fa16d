MATCH (space:DataSpace {id: $space})
WITH space.version AS version
UNWIND $ids AS id
MATCH (:Individual {key: $prefix + id})-[link:LINKED_TO]->(profile) WHERE link.since <= version < link.until
RETURN collect([id, profile.id]) AS links
