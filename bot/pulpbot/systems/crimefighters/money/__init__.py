"""Prices and spending."""
