"""Attacks of every kind, in a fight or out of one."""
