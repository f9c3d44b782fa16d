MERGE (source:Source {key: $key})
SET source.mapping = $mapping
