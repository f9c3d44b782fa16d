// One page of a space's profiles, grouped by what they are made of. An anonymous owner's source is ''.
MATCH (u:UnifiedIndividual) WHERE $after < u.key < $end
WITH u ORDER BY u.key LIMIT $limit
WITH u, [(u)<-[link:LINKED_TO]-(i) WHERE link.since <= $version < link.until | i] AS members
WITH u, [i IN members | CASE WHEN i.record IS NULL THEN '' ELSE split(i.id, ':')[0] END] AS sources,
  CASE WHEN size(members) < 2 THEN [] ELSE COLLECT {
    UNWIND members AS i
    MATCH (i)-[e:MATCHES]->() WHERE e.since <= $version < e.until
    RETURN e.rule
  } END AS rules
WITH sources, rules, count(*) AS profiles, collect(u.id)[..$examples] AS examples, max(u.key) AS last
RETURN collect([sources, rules, profiles, examples]) AS shapes, max(last) AS last
