CREATE INDEX event_kind IF NOT EXISTS FOR (n:Event) ON (n.space, n.kind, n.position);
CREATE INDEX event_staged IF NOT EXISTS FOR (n:Event) ON (n.stagedIn, n.since);
CREATE CONSTRAINT follower_key IF NOT EXISTS FOR (n:Follower) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT webhook_key IF NOT EXISTS FOR (n:Webhook) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT delivery_key IF NOT EXISTS FOR (n:Delivery) REQUIRE n.key IS UNIQUE;
CREATE INDEX delivery_due IF NOT EXISTS FOR (n:Delivery) ON (n.webhook, n.due);
CREATE INDEX delivery_dead IF NOT EXISTS FOR (n:Delivery) ON (n.deadIn, n.position);
