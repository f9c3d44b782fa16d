MERGE (issuer:Issuer {key: $key})
SET issuer.stamp = $stamp, issuer.body = $body
