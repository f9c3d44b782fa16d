// Tells every worker to drop its cached copies.
MATCH (installation:Installation {id: 'kithgraph'})
SET installation.erasures = $stamp
