"""What every system shares: seats, sheets, the clock, messages and their audiences."""
