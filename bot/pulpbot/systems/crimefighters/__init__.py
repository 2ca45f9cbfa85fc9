"""Crimefighters, by David Cook (Dragon #47, March 1981)."""
