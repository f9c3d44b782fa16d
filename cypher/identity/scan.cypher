// One page of a whole space. `leftovers` is whether a record has links or edges of another version.
MATCH (i:Individual) WHERE $after < i.key < $end
WITH i ORDER BY i.key LIMIT $limit
RETURN collect([
  i.id, i.kind, i.record, i.rev IS NOT NULL,
  head([(i)-[link:LINKED_TO]->(profile) WHERE link.since <= $version < link.until | profile.id]),
  [(i)<-[:FOUNDED_BY]-(u) | [u.born, u.id]],
  [(i)<-[:ABOUT]-(d) | d.body],
  CASE WHEN $whole THEN [(i)-[e:MATCHES|REFUSED|SUGGESTED]->(j) WHERE e.since <= $version < e.until
    | [type(e), j.id, e.rule, e.reason, e.score, e.kind, e.priority]] ELSE [] END,
  CASE WHEN $whole THEN [(i)-[:HAS_KEY]->(k) | k.hash] ELSE [] END,
  $whole AND EXISTS { (i)-[e:LINKED_TO|MATCHES|REFUSED|SUGGESTED]->() WHERE e.since > $version OR e.until < $forever }
]) AS rows
