"""Vehicles: how they handle, crash and are repaired."""
