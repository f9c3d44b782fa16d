"""The GraphQL API. Its types describe the engine's models, which resolvers return as they are."""
