"""Runs one action: who may, load, resolve, commit, undo."""
