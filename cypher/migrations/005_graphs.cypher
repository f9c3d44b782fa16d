CREATE FULLTEXT INDEX individual_terms IF NOT EXISTS FOR (n:Individual) ON EACH [n.terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace', `fulltext.eventually_consistent`: false}};
CREATE INDEX conversation_inbox IF NOT EXISTS FOR (n:Conversation) ON (n.space, n.status, n.channelType, n.agent, n.activity);
