// Takes gates, so that the version cannot move before the transaction ends. Then locks and reads the given records.
CALL () {
  UNWIND $gates AS key
  MERGE (gate:Gate {key: key})
  SET gate.lock = true
  REMOVE gate.lock
}
CALL () {
  UNWIND $keys AS key
  MATCH (i:Individual {key: key})
  SET i.lock = true
  REMOVE i.lock
  // A sign-in can have renamed it while we waited.
  WITH i, key WHERE key ENDS WITH i.id
  RETURN collect(i) AS locked
}
MATCH (space:DataSpace {id: $space})
// One that a reply may have drawn on counts as having memory: the reply can come back only with that record.
RETURN space.version AS version, space.suppresses IS NOT NULL AS suppresses,
  [i IN locked | [i.id, i.kind, i.record, i.voices IS NOT NULL, [(i)-[:HAS_KEY]->(k) | k.hash]]] AS individuals
