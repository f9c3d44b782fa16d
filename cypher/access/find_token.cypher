// A token holds only while the key, or the issuer's configuration, that it came from does.
MATCH (token:Token {hash: $hash})
MATCH (space:DataSpace {id: token.space})
OPTIONAL MATCH (apiKey:ApiKey {id: token.origin})
WITH token, space, apiKey
WHERE apiKey IS NOT NULL OR token.origin IN $unstored OR EXISTS { MATCH (:Issuer {stamp: token.origin}) }
RETURN token, space, apiKey
