MATCH (space:DataSpace {id: $space})
OPTIONAL MATCH (ruleset:Ruleset {key: $prefix + toString(coalesce($version, space.version))})
RETURN ruleset
