MATCH (publication:Publication {space: $space})
DELETE publication
