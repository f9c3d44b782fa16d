// One page of a store's sessions that have messages, in key order.
MATCH (session:Session) WHERE session.key STARTS WITH $prefix AND session.key > $after AND session.store = $store
RETURN session.key AS key ORDER BY session.key LIMIT $limit
