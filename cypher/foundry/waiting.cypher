// The chain of this record whose last update has yet to start.
MATCH (owner:Individual {key: $owner})-[:WROTE]->(session) USING INDEX owner:Individual(key)
WHERE session.store = $store AND session.updateDue > $now AND session.summariseAt = session.updateDue
RETURN session.conversationId AS id ORDER BY session.updateDue DESC LIMIT 1
