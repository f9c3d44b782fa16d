MATCH (ruleset:Ruleset) WHERE ruleset.key STARTS WITH $prefix
RETURN ruleset ORDER BY ruleset.version
