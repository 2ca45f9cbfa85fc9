"""Wounds and other effects, and getting over them."""
