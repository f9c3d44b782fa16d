// Of two who come at once, only one is told that it was there.
MATCH (token:Token {hash: $hash})
SET token.lock = true
WITH token WHERE token.hash = $hash
DELETE token
RETURN count(*) AS deleted
