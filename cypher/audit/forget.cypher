// Leaves the entries about erased records with their pseudonyms alone.
CALL () {
  MATCH (entry:AuditEntry) WHERE entry.subject IN $subjects AND entry.position > 0 RETURN entry
  UNION
  MATCH (entry:AuditEntry {unchained: $space}) WHERE entry.subject IN $subjects RETURN entry
}
REMOVE entry.individualId
