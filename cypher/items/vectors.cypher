MATCH (insight:Insight) WHERE insight.key IN $keys AND insight.embedder = $embedder AND insight.vector IS NOT NULL
RETURN collect(insight.key) AS keys, collect(insight.vector) AS vectors
