MATCH (publication:Publication {space: $space}) WHERE publication.at > $since
RETURN publication.stage AS stage, publication.done AS done, publication.total AS total
