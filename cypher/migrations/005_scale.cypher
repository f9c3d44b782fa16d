CREATE INDEX match_rule IF NOT EXISTS FOR ()-[r:MATCHES]-() ON (r.ruleHash);
