MERGE (installation:Installation {id: 'kithgraph'})
SET installation.format = $format
