MATCH (issuer:Issuer {key: $key})
DELETE issuer
RETURN count(*) AS deleted
