// What the next record, in key order, holds from another embedding model. A hundred that hold nothing are passed at once.
MATCH (owner:Individual) WHERE owner.key > $after AND owner.rev IS NOT NULL
WITH owner ORDER BY owner.key LIMIT 100
WITH collect(owner) AS page
WITH coalesce(COLLECT {
  UNWIND page AS owner
  WITH owner
  WHERE EXISTS { (owner)-[:WROTE]->()-[:HAS_INTERACTION]->()-[:HAS_MESSAGE]->(each) WHERE each.embedder <> $embedder }
    OR EXISTS { (owner)-[:HOLDS]->(each) WHERE each.embedder <> $embedder }
  RETURN owner LIMIT 1
}[0], page[-1]) AS owner
WHERE owner IS NOT NULL
RETURN owner.key AS key,
  COLLECT {
    MATCH (owner)-[:WROTE]->(session)-[:HAS_INTERACTION]->()-[:HAS_MESSAGE]->(each) WHERE each.embedder <> $embedder
    RETURN [each.key, each.position, session.id, each.role, each.agent, each.content, each.at]
  } AS turns,
  [(owner)-[:HOLDS]->(insight) WHERE insight.embedder <> $embedder | [insight.key, insight.body]] AS statements
