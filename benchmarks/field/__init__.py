"""Every path through the public interfaces, beside the peers. `make bench` runs it."""
