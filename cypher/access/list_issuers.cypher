MATCH (issuer:Issuer) WHERE issuer.key STARTS WITH $prefix
RETURN issuer.stamp AS stamp, issuer.body AS body ORDER BY issuer.key
