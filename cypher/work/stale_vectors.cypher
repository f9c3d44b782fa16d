// What the next record, in key order, holds from another embedding model.
MATCH (owner:Individual) WHERE owner.key > $after AND owner.rev IS NOT NULL
WITH owner ORDER BY owner.key LIMIT 1
RETURN owner.key AS key,
  COLLECT {
    MATCH (owner)-[:WROTE]->(session)-[:HAS_INTERACTION]->()-[:HAS_MESSAGE]->(each) WHERE each.embedder <> $embedder
    RETURN [each.key, each.position, session.id, each.role, each.agent, each.content, each.at]
  } AS turns,
  [(owner)-[:HOLDS]->(insight) WHERE insight.embedder <> $embedder | [insight.key, insight.body]] AS statements
