RETURN EXISTS { MATCH (:UnfinishedRestore) } AS unfinished
