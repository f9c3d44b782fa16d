// The engagements, their parents and their owners must be locked. A row names a holder only if that is new.
UNWIND $rows AS row
MATCH (engagement:Engagement {key: row.key})
SET engagement += row.properties
WITH engagement, row WHERE row.owner IS NOT NULL OR row.parent IS NOT NULL
CALL (engagement) {
  MATCH (engagement)<-[old:HAS_ENGAGEMENT|HAS_PART]-()
  DELETE old
}
CALL (engagement, row) {
  MATCH (owner:Individual {key: row.owner})
  CREATE (owner)-[:HAS_ENGAGEMENT]->(engagement)
  // As for memory: deleting the record now leaves an anonymous owner.
  WITH owner WHERE owner.rev IS NULL
  SET owner.rev = 1, owner.voices = coalesce(owner.voices, [randomUUID()])
}
CALL (engagement, row) {
  MATCH (parent:Engagement {key: row.parent})
  CREATE (parent)-[:HAS_PART]->(engagement)
}
