"""What every system acts on: people, the clock and house rules."""
