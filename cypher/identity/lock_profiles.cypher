// Locks the given records with the rest of their profiles, and only then reads them.
// `members` is who belongs now, which can be more than was locked.
CALL () {
  UNWIND $keys AS key
  MATCH (seed:Individual {key: key})
  OPTIONAL MATCH (seed)-[link:LINKED_TO]->(profile) WHERE link.since <= $version < link.until
  WITH profile, collect(seed) AS seeds
  WITH seeds, [(profile)<-[link:LINKED_TO]-(mate) WHERE link.since <= $version < link.until | mate] AS mates
  UNWIND seeds + coalesce(mates, []) AS i
  WITH DISTINCT i ORDER BY i.key
  SET i.lock = true
  REMOVE i.lock
  RETURN collect(i) AS locked
}
UNWIND locked AS i
OPTIONAL MATCH (i)-[link:LINKED_TO]->(profile) WHERE link.since <= $version < link.until
WITH profile, collect([
  i.id, i.kind, i.record, i.rev IS NOT NULL,
  profile.id,
  [(i)<-[:FOUNDED_BY]-(u) | [u.born, u.id]],
  [(i)<-[:ABOUT]-(d) | d.body],
  [(i)-[e:MATCHES|REFUSED|SUGGESTED]->(j) WHERE e.since <= $version < e.until
    | [type(e), j.id, e.rule, e.reason, e.score, e.kind, e.priority]],
  [(i)-[:HAS_KEY]->(k) WHERE k.value IS NOT NULL | k.value],
  [(i)-[e:REFUSED]-(j) WHERE e.since <= $version < e.until | j.id]
]) AS rows
RETURN rows, [(profile)<-[link:LINKED_TO]-(mate) WHERE link.since <= $version < link.until | mate.id] AS members
