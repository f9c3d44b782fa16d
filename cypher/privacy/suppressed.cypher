MATCH (suppression:Suppression) WHERE suppression.key IN $keys
RETURN collect(suppression.key) AS keys
