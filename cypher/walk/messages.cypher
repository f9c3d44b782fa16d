MATCH (message:Message) WHERE message.key IN $keys
RETURN message {.key, .session, .number, .role, .content, .at, .stated, .participantId, .metadata, .failure, .seen,
      waiting: EXISTS { (message)<-[:AWAITS]-() }} AS message
