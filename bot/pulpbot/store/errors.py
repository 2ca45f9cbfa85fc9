"""What goes wrong with a database file."""


class DatabaseError(Exception):
    """The database cannot be used; the text tells the host why."""
