// Those that never had a session.
MATCH (conversation:Conversation) WHERE conversation.storeKey = $store AND conversation.emptySince < $cutoff
WITH conversation LIMIT 1000
SET conversation.lock = true
REMOVE conversation.lock
WITH conversation WHERE conversation.emptySince IS NOT NULL
DETACH DELETE conversation
RETURN count(*) AS purged
