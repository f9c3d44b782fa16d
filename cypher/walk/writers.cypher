MATCH (session:Session)<-[:WROTE]-(writer) USING INDEX session:Session(key) WHERE session.key IN $sessions
RETURN session.key AS key, writer.id AS id
