"""Pulpbot: a Discord referee for pulp-era tabletop games."""
