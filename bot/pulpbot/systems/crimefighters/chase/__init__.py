"""A car chase."""
