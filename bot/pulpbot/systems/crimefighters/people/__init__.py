"""Dealing with others: strangers, contacts and the law."""
