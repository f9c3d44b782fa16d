// Makes or locks each key, in the order given. The holders of an overused key are never read.
// Taking `load` away tells a running import that the key's holders are no longer as it resolved them.
CALL () {
  UNWIND $hashes AS hash
  MERGE (k:Key {hash: hash})
  ON MATCH SET k.lock = true, k.load = null
  REMOVE k.lock
  RETURN collect(k) AS held
}
RETURN any(k IN held WHERE keys(k) = []) AS vanished,
  [k IN held WHERE k.value IS NOT NULL | k.value] AS overused,
  COLLECT {
    UNWIND held AS k
    WITH k WHERE k.value IS NULL
    MATCH (k)<-[:HAS_KEY]-(holder)
    RETURN DISTINCT holder.id
  } AS holders
