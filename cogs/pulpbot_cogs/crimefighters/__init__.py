"""Commands for Crimefighters."""
