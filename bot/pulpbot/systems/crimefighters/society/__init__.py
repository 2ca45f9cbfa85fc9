"""Strangers, contacts, the police and the courts."""
