// Locks those of the owners that exist. No row means a stale catalog.
MATCH (space:DataSpace {id: $space}) WHERE space.stamp = $stamp
CALL () {
  UNWIND $owners AS key
  MATCH (owner:Individual {key: key})
  SET owner.lock = true
  REMOVE owner.lock
  // An erasure or a sign-in can have taken its id while we waited.
  WITH owner, key WHERE key ENDS WITH owner.id
  RETURN collect(owner.id) AS known
}
RETURN known, space.suppresses IS NOT NULL AS suppresses
