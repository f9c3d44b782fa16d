// The best few records of each of the best profiles. Each list of $marks holds texts of which a record's attributes
// must have one.
MATCH (space:DataSpace {id: $space})
CALL db.index.fulltext.queryNodes('individual_terms', $search, $options) YIELD node AS i, score
WITH space, i, score
WHERE i.key STARTS WITH $prefix AND ($sources IS NULL OR i.source IN $sources)
  AND all(some IN $marks WHERE any(mark IN some WHERE split(i.record, '"attributes":')[1] CONTAINS mark))
LIMIT $records
MATCH (i)-[link:LINKED_TO]->(profile) WHERE link.since <= space.version < link.until
WITH profile, max(score) AS best, collect(i)[..$each] AS found
ORDER BY best DESC, profile.id LIMIT $profiles
RETURN collect([profile.id, [i IN found | [i.id, i.kind, i.record, false]]]) AS candidates
