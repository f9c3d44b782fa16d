RETURN EXISTS { MATCH (suppression:Suppression) WHERE suppression.key STARTS WITH $prefix } AS any
