// What load.cypher would say of these keys, without locking or writing.
UNWIND $hashes AS hash
MATCH (k:Key {hash: hash})
RETURN collect(CASE WHEN k.value IS NULL AND coalesce(k.load, -1) <> $load THEN hash END) AS foreign,
  collect(CASE WHEN k.value IS NOT NULL THEN hash END) AS marked
