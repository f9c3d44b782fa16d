// A backup or restore announces itself by a transaction that it keeps open, which ends however the command does.
SHOW TRANSACTIONS YIELD metaData
WHERE metaData.kithgraph = $task AND metaData.database = $database
RETURN count(*) AS claims
