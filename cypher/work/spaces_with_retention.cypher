MATCH (store:MemoryStore) WHERE store.expires
RETURN DISTINCT store.space AS id
