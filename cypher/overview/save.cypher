MATCH (overview:Overview {key: $prefix})
SET overview.census = coalesce($census, overview.census), overview.lease = $lease
