// The updates live on their session, so they are merged, split, expired and erased with it.
MATCH (session:Session {key: $key})
SET session.updates = $updates, session.updateDue = $due
WITH session WHERE session.summariseAt IS NOT NULL OR EXISTS { (session)-[:AWAITS]->() }
SET session.due = $due, session.summariseAt = $due
