UNWIND $people AS person
MATCH (token:Token {space: $space, person: person})
DELETE token
RETURN count(*) AS deleted
