MATCH (k:Key {overusedIn: $space})
RETURN k.value AS value, COUNT { (k)<-[:HAS_KEY]-() } AS holders
