// The profile of each record or unified id. Ids that share a profile share a row.
MATCH (space:DataSpace {id: $space})
WITH space.version AS version
UNWIND $ids AS id
CALL (id) {
  MATCH (i:Individual {key: $prefix + id}) RETURN i
  UNION ALL
  MATCH (:UnifiedIndividual {key: $prefix + id})-[:FOUNDED_BY]->(i) RETURN i
}
WITH version, [(i)-[link:LINKED_TO]->(u) WHERE link.since <= version < link.until | u] AS linked,
  collect([id, i.id]) AS asked
WITH version, asked, size(linked) AS links, head(linked) AS profile
RETURN version, asked, links, profile.id AS id,
  [(profile)<-[link:LINKED_TO]-(i) WHERE link.since <= version < link.until
    | [i.id, i.kind, i.record, i.rev IS NOT NULL, [(i)<-[:ABOUT]-(d) | d.body]]] AS members
