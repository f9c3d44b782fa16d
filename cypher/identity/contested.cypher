// Records with a refusal, or with a link or a suggestion by one of the given rules.
CALL () {
  MATCH (i)-[e:REFUSED]->(j) WHERE $prefix < e.place < $end RETURN i, e, j
  UNION ALL
  MATCH (i)-[e:SUGGESTED]->(j) WHERE $prefix < e.place < $end AND e.rule IN $rules RETURN i, e, j
  UNION ALL
  UNWIND $hashes AS hash
  MATCH (i)-[e:MATCHES {ruleHash: hash}]->(j) RETURN i, e, j
}
WITH i, e, j WHERE e.since <= $version < e.until
UNWIND [i.id, j.id] AS id
RETURN collect(DISTINCT id) AS ids
