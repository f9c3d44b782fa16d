OPTIONAL MATCH (installation:Installation {id: 'kithgraph'})
RETURN installation.erasures AS stamp
