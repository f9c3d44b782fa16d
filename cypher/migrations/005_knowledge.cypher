CREATE CONSTRAINT knowledge_shelf_key IF NOT EXISTS FOR (n:KnowledgeShelf) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT knowledge_shelf_id IF NOT EXISTS FOR (n:KnowledgeShelf) REQUIRE n.id IS UNIQUE;
CREATE INDEX knowledge_shelf_retired IF NOT EXISTS FOR (n:KnowledgeShelf) ON (n.retired);
CREATE CONSTRAINT knowledge_document_key IF NOT EXISTS FOR (n:KnowledgeDocument) REQUIRE n.key IS UNIQUE;
CREATE INDEX knowledge_document_due IF NOT EXISTS FOR (n:KnowledgeDocument) ON (n.due);
CREATE INDEX knowledge_document_embedder IF NOT EXISTS FOR (n:KnowledgeDocument) ON (n.embedder);
CREATE CONSTRAINT knowledge_chunk_key IF NOT EXISTS FOR (n:KnowledgeChunk) REQUIRE n.key IS UNIQUE;
CREATE INDEX knowledge_chunk_document IF NOT EXISTS FOR (n:KnowledgeChunk) ON (n.document);
// The terms are made by kithgraph, in the same way for a passage and a question.
CREATE FULLTEXT INDEX knowledge_words IF NOT EXISTS FOR (n:KnowledgeChunk) ON EACH [n.terms, n.shelf]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
// With no stated dimension, it keeps vectors of each length apart, so the embedding model may change.
CREATE VECTOR INDEX knowledge_meaning IF NOT EXISTS FOR (n:KnowledgeChunk) ON n.vector
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false}};
