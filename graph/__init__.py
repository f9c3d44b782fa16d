"""Neo4j: the managed server, transactions, migrations, rows to models."""
