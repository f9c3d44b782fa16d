// A version never changes once it is stored.
MERGE (ruleset:Ruleset {key: $prefix + toString($version)})
ON CREATE SET ruleset += {version: $version, body: $body, author: $author, note: $note, publishedAt: $now}
RETURN ruleset
