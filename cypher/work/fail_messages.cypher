// Past the cap a message leaves the queue, so that it holds nothing up.
UNWIND $messages AS row
MATCH ()-[awaits:AWAITS]->(message:Message {key: row.key}) USING INDEX message:Message(key)
SET message.attempts = coalesce(message.attempts, 0) + 1, message.failure = row.failure
WITH awaits, message, row WHERE message.attempts >= $cap
SET message.failedIn = row.space
DELETE awaits
