"""The fight clock: everyone declares actions that take seconds, and one clock runs them all."""
