"""Types and errors. No I/O."""
