CREATE INDEX insight_lapse IF NOT EXISTS FOR (n:Insight) ON (n.lapsesAt);
