// The engagements of each group of records, in the order of time. No row means a stale catalog.
// $since has the wanted types, each with its earliest time. A part with no time of its own has its parent's.
MATCH (space:DataSpace {id: $space}) WHERE space.stamp = $stamp
UNWIND $groups AS keys
WITH COLLECT { MATCH (owner:Individual) WHERE owner.key IN keys RETURN owner } AS owners
WITH owners, COLLECT {
  UNWIND CASE WHEN $roots <> [] THEN owners END AS owner
  MATCH (owner)-[:HAS_ENGAGEMENT]->(root) WHERE root.type IN $roots AND ($sources IS NULL OR root.source IN $sources)
  RETURN [root.type, root.at, root.changedAt, root, owner.id, null] AS row
  UNION ALL
  UNWIND CASE WHEN $ancestors <> [] THEN owners END AS owner
  MATCH (owner)-[:HAS_ENGAGEMENT]->(root) WHERE root.type IN $ancestors AND ($sources IS NULL OR root.source IN $sources)
  MATCH (root)-[:HAS_PART*0..1]->(parent)-[:HAS_PART]->(part) WHERE $since[part.type] IS NOT NULL
  RETURN [
    part.type, coalesce(part.at, parent.at, root.at),
    reduce(latest = part.changedAt, at IN [parent.changedAt, root.changedAt] | CASE WHEN at > latest THEN at ELSE latest END),
    part, owner.id, parent
  ] AS row
} AS found
WITH owners, found, [row IN found WHERE $since[row[0]] <= row[1] < $until] AS wanted
RETURN size(wanted) AS total,
  COLLECT {
    UNWIND wanted AS row
    WITH row, row[3] AS engagement, row[5] AS parent, $direction * row[1] AS at
    WHERE $after IS NULL OR at > $direction * $after[0] OR (row[1] = $after[0] AND engagement.key > $after[1])
    ORDER BY at, engagement.key LIMIT $limit
    RETURN [row[0], engagement.id, row[4], row[1], row[2], engagement.body, parent.id, parent.body]
  } AS rows,
  CASE WHEN $stamps THEN [
    any(owner IN owners WHERE owner.optedOut IS NOT NULL),
    any(owner IN owners WHERE EXISTS { (owner)-[:HAS_ENGAGEMENT]->() }),
    [type IN keys($since) | [type, reduce(
      latest = 0,
      // When something was removed says nothing of its source, which may be hidden.
      at IN [row IN found WHERE row[0] = type | row[2]] + [owner IN owners WHERE $sources IS NULL | owner['removed:' + type]]
      | CASE WHEN at > latest THEN at ELSE latest END
    )]]
  ] END AS stamps
