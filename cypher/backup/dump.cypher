// Every node of ours, with its relationships to others of ours.
MATCH (node) WHERE any(label IN labels(node) WHERE label IN $labels)
RETURN [elementId(node), labels(node), properties(node), [
  (node)-[link]->(other) WHERE any(label IN labels(other) WHERE label IN $labels)
  | [elementId(other), type(link), properties(link)]
]] AS row
