// A tray is one status, channel and agent. The index keeps each in order, so only the top of each is read.
UNWIND $trays AS tray
CALL (tray) {
  MATCH (c:Conversation) USING INDEX c:Conversation(space, status, channelType, agent, activity)
  WHERE c.space = $space AND c.status = tray[0] AND c.channelType = tray[1] AND c.agent = tray[2]
    AND $from <= c.activity < $before
    AND ($stores IS NULL OR any(store IN c.stores WHERE store IN $stores)) AND ($party IS NULL OR $party IN c.parties)
    AND ($sources IS NULL AND $marks = [] OR any(owner IN [(c)<-[:OWNS]-(owner) | owner]
      WHERE ($sources IS NULL OR owner.source IN $sources)
        AND all(some IN $marks WHERE any(mark IN some WHERE split(owner.record, '"attributes":')[1] CONTAINS mark))))
  RETURN c.activity AS activity
  ORDER BY c.space DESC, c.status DESC, c.channelType DESC, c.agent DESC, c.activity DESC LIMIT $limit
}
WITH activity ORDER BY activity DESC LIMIT $limit
RETURN collect(activity) AS places
