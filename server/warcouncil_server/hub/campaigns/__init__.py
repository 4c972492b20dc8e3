"""Live campaigns, and what ties each to its open battles."""
