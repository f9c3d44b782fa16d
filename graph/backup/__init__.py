"""The whole graph as a file, whatever its labels and relationship types."""
