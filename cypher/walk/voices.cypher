UNWIND $groups AS keys
RETURN COLLECT { MATCH (member:Individual) WHERE member.key IN keys UNWIND member.voices AS voice RETURN voice } AS voices
