"""Whole adventures, played from a file."""
