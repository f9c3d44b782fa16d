"""The memory products that kithgraph is measured beside."""
