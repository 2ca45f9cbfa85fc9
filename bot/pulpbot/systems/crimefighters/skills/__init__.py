"""Learning skills."""
