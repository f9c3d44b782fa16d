CREATE CONSTRAINT engagement_key IF NOT EXISTS FOR (n:Engagement) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT census_key IF NOT EXISTS FOR (n:Census) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT membership_key IF NOT EXISTS FOR (n:Membership) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT placing_key IF NOT EXISTS FOR (n:Placing) REQUIRE n.key IS UNIQUE;
CREATE INDEX placing_due IF NOT EXISTS FOR (n:Placing) ON (n.space, n.due);
