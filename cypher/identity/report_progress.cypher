MERGE (publication:Publication {space: $space})
SET publication += {stage: $stage, done: $done, total: $total, at: $now}
