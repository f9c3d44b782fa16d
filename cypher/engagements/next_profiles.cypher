// The next unified ids, and any stored placings among them whose profile has gone.
WITH COLLECT {
  MATCH (profile:UnifiedIndividual) WHERE $after < profile.key < $end RETURN profile.key ORDER BY profile.key LIMIT $limit
} AS keys
WITH keys, CASE WHEN size(keys) = $limit THEN keys[-1] ELSE $end END AS last
RETURN keys, COLLECT { MATCH (placing:Placing) WHERE $after < placing.key <= last RETURN placing.key } AS placed
