CALL () {
  MATCH ()-[e:SUGGESTED]->() WHERE $prefix < e.place < $end AND e.since <= $version < e.until
  WITH e.kind AS kind, count(*) AS cases
  RETURN collect([kind, cases]) AS doubts
}
RETURN doubts,
  COUNT { MATCH ()-[e:REFUSED]->() WHERE $prefix < e.place < $end AND e.since <= $version < e.until } AS refusals
