RETURN EXISTS { MATCH (node) WHERE any(label IN labels(node) WHERE label IN $labels) } AS found
