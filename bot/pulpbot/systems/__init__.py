"""The rules of each game, as pure code. No system imports another."""
