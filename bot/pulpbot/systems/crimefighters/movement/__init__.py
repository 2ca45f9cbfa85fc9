"""Getting about on foot: running, jumping, carrying, falling and seeing."""
