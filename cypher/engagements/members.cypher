RETURN COLLECT {
  MATCH (membership:Membership) WHERE $after < membership.key < $end
  RETURN membership.key ORDER BY membership.key LIMIT $limit
} AS keys
