MATCH (message:Message {failedIn: $space})
RETURN DISTINCT message.session AS key
