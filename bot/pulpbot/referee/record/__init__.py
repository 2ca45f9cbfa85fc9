"""The record: reading and exporting the log, moving and deleting games, and each user's own data."""
