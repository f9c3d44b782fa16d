MATCH (mark:UnfinishedRestore)
DELETE mark
