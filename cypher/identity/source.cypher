MATCH (source:Source {key: $key})
RETURN source.mapping AS mapping
