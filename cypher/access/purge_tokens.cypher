MATCH (token:Token) WHERE token.expiresAt < $now
WITH token LIMIT 5000
DELETE token
RETURN count(*) AS deleted
