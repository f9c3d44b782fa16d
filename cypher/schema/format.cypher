OPTIONAL MATCH (installation:Installation {id: 'kithgraph'})
RETURN coalesce(installation.format, 0) AS format
