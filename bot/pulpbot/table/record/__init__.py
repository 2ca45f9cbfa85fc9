"""The log, exports and privacy."""
