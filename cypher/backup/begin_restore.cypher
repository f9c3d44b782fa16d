MERGE (:UnfinishedRestore)
