// Adds to conversations, creating owners, conversations and sessions as needed. No row means a stale catalog.
// A write that has a `problem` changes nothing. What is missing is made with CREATE, never MERGE: if another writer
// got there first, a constraint fails and the statement is run again, checks included.
// It takes seconds to plan, and finds everything by key, so it is not planned again as the data grows.
CYPHER replan=skip
MATCH (space:DataSpace {id: $space}) WHERE space.stamp = $stamp
UNWIND $writes AS write
CALL (space, write) {
  OPTIONAL MATCH (knownOwner:Individual {key: write.owner.key})
  OPTIONAL MATCH (knownConversation:Conversation {key: write.conversation.key})
  SET knownOwner.lock = true, knownConversation.lock = true
  REMOVE knownOwner.lock, knownConversation.lock

  WITH *,
    COLLECT {
      UNWIND write.messages AS sent
      MATCH (old:Message {key: sent.key})
      RETURN old {.key, .id, .session, same: old.role = sent.role AND old.content IN sent.wordings}
      UNION ALL
      UNWIND write.steps AS sent
      MATCH (old:Step {key: sent.key})
      RETURN old {.key, .id, .session, same: old.body = sent.body}
    } AS repeats
  WITH *, [old IN repeats | old.key] AS repeated
  WITH *,
    [sent IN write.messages WHERE NOT sent.key IN repeated] AS messages,
    [sent IN write.steps WHERE NOT sent.key IN repeated] AS steps
  WITH *, size(messages) + size(steps) AS added
  OPTIONAL MATCH (knownSession:Session {key: CASE
    WHEN write.named THEN write.session.key
    WHEN added = 0 AND repeats <> [] THEN repeats[-1].session
    WHEN write.session IS NOT NULL THEN COLLECT {
      MATCH (knownConversation)-[:HAS_SESSION]->(open {status: 'ACTIVE', agent: write.session.agent})
      WHERE [(open)<-[:WROTE]-(author) | author] = [knownOwner]
      RETURN open.key ORDER BY open.position DESC LIMIT 1
    }[0]
  END})

  // The records of the owner's profile are needed only across records, and to mark what an agent says.
  WITH *, [(knownConversation)<-[:OWNS]-(starter) | starter][0] AS starter,
    [(knownSession)<-[:WROTE]-(writer) | writer][0] AS writer
  WITH *, CASE WHEN starter <> knownOwner OR writer <> knownOwner OR write.replies THEN COLLECT {
      MATCH (knownOwner)-[mine:LINKED_TO]->()<-[theirs:LINKED_TO]-(other)
      WHERE mine.since <= space.version < mine.until AND theirs.since <= space.version < theirs.until
      RETURN other
    } ELSE [] END AS others
  WITH *, [old IN repeats WHERE NOT old.same | old.id][0] AS changed, [old IN repeats
    WHERE old.session <> coalesce(knownSession.key, '') AND (write.named OR NOT EXISTS {
      MATCH (other:Session {key: old.session})<-[:WROTE]-(author) USING INDEX other:Session(key) WHERE author = knownOwner
    }) | old.id][0] AS elsewhere
  WITH *, CASE
    WHEN knownOwner.kind <> write.owner.kind THEN 'KIND'
    WHEN NOT starter.id IN write.within OR NOT writer.id IN write.within THEN 'OWNER'
    WHEN NOT write.party IN knownConversation.parties THEN 'PARTY'
    WHEN knownConversation IS NOT NULL AND NOT coalesce(starter = knownOwner OR starter IN others, false) THEN 'OWNER'
    // A visitor who has signed in may carry on in the session that they began.
    WHEN writer <> knownOwner AND NOT (writer IN others AND writer.record IS NULL) THEN 'SESSION'
    WHEN knownSession.store <> write.session.store THEN 'STORE'
    WHEN changed IS NOT NULL OR elsewhere IS NOT NULL THEN 'ID'
    WHEN knownSession.status = 'COMPLETED' AND (added > 0 OR write.participants <> []) THEN 'SESSION_CLOSED'
    WHEN knownConversation.status = 'COMPLETED' AND write.session IS NOT NULL AND knownSession IS NULL THEN 'CLOSED'
  END AS problem

  OPTIONAL CALL (*) {
    WITH * WHERE problem IS NULL
    OPTIONAL CALL (write, knownOwner) {
      WITH write WHERE knownOwner IS NULL
      CREATE (newOwner:Individual)-[:LINKED_TO {since: 0, until: $forever}]->(profile:UnifiedIndividual),
        (profile)-[:FOUNDED_BY]->(newOwner)
      SET newOwner = write.owner, profile = write.profile
      RETURN newOwner
    }
    WITH *, coalesce(writer, knownOwner, newOwner) AS owner
    SET owner.rev = coalesce(owner.rev, 0) + 1, owner.voices = coalesce(owner.voices, [write.owner.epoch])
    // An agent may also repeat the fields of a record that has never said anything, if only its name.
    FOREACH (silent IN [other IN others WHERE write.replies AND other.voices IS NULL] |
      SET silent.voices = coalesce(silent.voices, [randomUUID()])
    )

    WITH *
    OPTIONAL CALL (write, owner, knownConversation) {
      WITH write, owner WHERE knownConversation IS NULL
      CREATE (owner)-[:OWNS]->(newConversation:Conversation)
      SET newConversation = write.conversation
      RETURN newConversation
    }
    WITH *, coalesce(knownConversation, newConversation) AS conversation
    WITH *, conversation.position AS position
    // Details stay with the conversation in a split, so another record's would end up with the wrong person.
    SET conversation += CASE WHEN starter <> knownOwner AND starter.record IS NOT NULL THEN {} ELSE write.details END,
      conversation.position = position + added + 1, conversation.agent = write.agent,
      conversation.activity = CASE WHEN conversation.activity > write.activity THEN conversation.activity ELSE write.activity END,
      conversation.stores = conversation.stores + [store IN [write.store] WHERE NOT store IN conversation.stores],
      conversation.parties = conversation.parties + [party IN write.parties WHERE NOT party IN conversation.parties]

    WITH * WHERE write.session IS NOT NULL
    OPTIONAL CALL (write, owner, conversation, position, knownSession) {
      WITH write, owner, conversation, position WHERE knownSession IS NULL
      CREATE (owner)-[:WROTE]->(newSession:Session)<-[:HAS_SESSION]-(conversation)
      SET newSession = write.session, newSession.position = position + 1
      REMOVE conversation.emptySince
      RETURN newSession
    }
    WITH *, coalesce(knownSession, newSession) AS session
    WITH *, session.numbered AS numbered, session.asksForSecret AS asked, coalesce(session.interaction, write.opening) AS current,
      // An agent may repeat what these records said, so its words are recalled only while they share the profile.
      [other IN others + [knownOwner]
        WHERE other <> owner AND other.voices IS NOT NULL AND coalesce(other.id IN write.within, true) | other.voices[0]
      ] AS seen
    FOREACH (joining IN CASE WHEN session.agent = write.session.agent THEN [] ELSE [{id: write.session.agent, type: 'agent'}] END + write.participants |
      MERGE (session)-[:HAS_PARTICIPANT]->(participant:Participant {id: joining.id, type: joining.type})
      ON CREATE SET participant.joinedAt = $now
    )
    FOREACH (offset IN range(1, size(messages)) | FOREACH (sent IN [messages[offset - 1]] |
      MERGE (interaction:Interaction {key: session.key + $separator + coalesce(sent.interaction, current)})
      ON CREATE SET interaction.id = coalesce(sent.interaction, current), interaction.session = session.key,
        interaction.position = position + 1 + offset, interaction.at = sent.at
      MERGE (session)-[:HAS_INTERACTION]->(interaction)
      CREATE (interaction)-[:HAS_MESSAGE]->(message:Message)<-[:AWAITS]-(session)
      SET message = sent {
        .*, session: session.key, number: numbered + offset, position: position + 1 + offset, rev: owner.rev,
        interaction: null, wordings: null,
        // A bare answer is a secret if the message before it asked for one.
        content: sent.wordings[CASE WHEN asked THEN -1 ELSE 0 END],
        seen: CASE WHEN sent.role <> 'USER' THEN seen END
      }
    ))
    WITH *, coalesce(messages[-1].interaction, current) AS latest
    FOREACH (offset IN range(1, size(steps)) | FOREACH (sent IN [steps[offset - 1]] |
      MERGE (interaction:Interaction {key: session.key + $separator + coalesce(sent.interaction, latest)})
      ON CREATE SET interaction.id = coalesce(sent.interaction, latest), interaction.session = session.key,
        interaction.position = position + 1 + size(messages) + offset, interaction.at = sent.at
      MERGE (session)-[:HAS_INTERACTION]->(interaction)
      CREATE (interaction)-[:HAS_STEP]->(step:Step)
      SET step = sent {.*, session: session.key, position: position + 1 + size(messages) + offset, interaction: null, seen: seen}
    ))
    FOREACH (_ IN CASE WHEN added > 0 THEN [1] END |
      SET session.interaction = latest,
        session.oldest = CASE WHEN session.oldest < write.oldest THEN session.oldest ELSE write.oldest END
    )
    FOREACH (_ IN CASE WHEN messages <> [] THEN [1] END |
      SET session.numbered = numbered + size(messages), session.kept = session.kept + size(messages),
        session.rev = owner.rev, session.due = write.due, session.summariseAt = write.summariseAt,
        session.lease = coalesce(write.lease, session.lease), session.asksForSecret = write.asksForSecret
      CREATE (:Event {
        pendingIn: $space, kind: 'MESSAGE_ADDED', cause: write.cause, first: numbered + 1, last: numbered + size(messages),
        at: [now IN [datetime.realtime()] | now.epochSeconds * 1000000 + now.microsecond][0]
      })-[:HAPPENED_IN]->(session)
    )
    RETURN session {
      .key, .id, .conversationId, .position, .agent, .store, .restricted, .status, .startedAt, .endedAt,
      ownerId: owner.id, ownerKind: owner.kind
    } AS session
  }
  RETURN problem, coalesce(changed, elsewhere) AS repeatedId, session, size(messages) AS stored
}
FOREACH (row IN CASE WHEN problem IS NULL THEN $audit END |
  CREATE (entry:AuditEntry) SET entry = row.entry, entry.individualId = write.owner.id
)
RETURN problem, repeatedId, session, stored
