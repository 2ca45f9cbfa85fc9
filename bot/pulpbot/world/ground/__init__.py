"""Where everyone stands, and what the map rules. Start at `ground.ground_of`."""
