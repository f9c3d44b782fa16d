MATCH (event:Event {space: $space}) WHERE event.position <= $expired
WITH event LIMIT $limit
FOREACH (delivery IN [(event)<-[:CARRIES]-(delivery) | delivery] | DETACH DELETE delivery)
DETACH DELETE event
RETURN count(*) AS deleted
