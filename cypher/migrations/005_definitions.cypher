CREATE CONSTRAINT definition_key IF NOT EXISTS FOR (n:Definition) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT definition_version_key IF NOT EXISTS FOR (n:DefinitionVersion) REQUIRE n.key IS UNIQUE;
