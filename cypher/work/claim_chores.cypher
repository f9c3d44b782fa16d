// Lets one worker at a time do the housekeeping. The holder calls it again to keep the lease.
MATCH (installation:Installation {id: 'kithgraph'})
SET installation.lock = true
REMOVE installation.lock
WITH installation WHERE installation.chorer = $worker OR coalesce(installation.choresLease, 0) <= $now
SET installation.chorer = $worker, installation.choresLease = $lease,
  installation.embedder = coalesce($embedded, installation.embedder)
RETURN installation.embedder AS embedder
