"""Live battles."""
