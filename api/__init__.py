"""Ways in: GraphQL and the command line. Translation only."""
