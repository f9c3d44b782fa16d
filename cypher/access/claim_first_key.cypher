// Answers only once in a database's life, however many servers start together.
MATCH (installation:Installation {id: 'kithgraph'})
SET installation.lock = true
REMOVE installation.lock
WITH installation WHERE installation.keyed IS NULL
SET installation.keyed = true
RETURN true AS claimed
