"""Fuses, blasts, and throwing what explodes."""
