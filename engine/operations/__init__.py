"""Looking after an installation: watching, checking, backing up and compacting."""
