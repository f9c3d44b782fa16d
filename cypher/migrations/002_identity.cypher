CREATE CONSTRAINT individual_key IF NOT EXISTS FOR (n:Individual) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT unified_individual_key IF NOT EXISTS FOR (n:UnifiedIndividual) REQUIRE n.key IS UNIQUE;
