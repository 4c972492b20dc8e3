"""Live documents: one command at a time each, committed before anyone is told."""
