RETURN COLLECT {
  MATCH (engagement:Engagement) WHERE engagement.key STARTS WITH $prefix AND engagement.body IS NOT NULL
  RETURN engagement.key LIMIT $limit
} AS keys
