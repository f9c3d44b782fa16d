UNWIND $kinds AS kind
CALL (kind) {
  MATCH (event:Event {space: $space, kind: kind}) USING INDEX event:Event(space, kind, position)
  WHERE $after < event.position <= $last
  RETURN event.position AS position ORDER BY event.space, event.kind, event.position LIMIT $limit
}
WITH position ORDER BY position LIMIT $limit
RETURN collect(position) AS positions
