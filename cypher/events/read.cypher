MATCH (event:Event {space: $space}) WHERE $after < event.position <= $last
RETURN event ORDER BY event.position
