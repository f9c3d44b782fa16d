MATCH (message:Message {failedIn: $space})
WITH message ORDER BY message.key
WITH collect(message) AS messages
RETURN size(messages) AS total, [message IN [message IN messages WHERE message.key > $after][..$limit] |
  message {.key, .session, .number, .role, .content, .at, .stated, .participantId, .metadata, .failure, .seen,
      waiting: EXISTS { (message)<-[:AWAITS]-() }}
] AS nodes
