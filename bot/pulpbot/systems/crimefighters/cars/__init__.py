"""Vehicles: how they handle, crash and chase each other."""
