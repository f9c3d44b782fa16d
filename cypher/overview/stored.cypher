MATCH (space:DataSpace {id: $space})
OPTIONAL MATCH (overview:Overview {key: $prefix})
CALL () {
  MATCH (u:UnifiedIndividual) WHERE $prefix < u.key < $end
  WITH u LIMIT $few
  RETURN count(*) < $few AS small
}
RETURN space.version AS version, overview.census AS census, coalesce(overview.lease, 0) > $now AS counting, small
