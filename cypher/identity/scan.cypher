// One page of a whole space.
MATCH (i:Individual) WHERE $after < i.key < $end
WITH i ORDER BY i.key LIMIT $limit
RETURN collect([
  i.id, i.kind, i.record, i.rev IS NOT NULL,
  head([(i)-[link:LINKED_TO]->(profile) WHERE link.since <= $version < link.until | profile.id]),
  [(i)<-[:FOUNDED_BY]-(u) | [u.born, u.id]],
  [(i)<-[:ABOUT]-(d) | d.body]
]) AS rows
