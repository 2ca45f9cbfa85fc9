"""Saying no."""


class Refusal(Exception):
    """Goes privately to whoever asked, and nothing changes. The text names the cause and shows a right example."""


class Objection(Refusal):
    """A refusal on the rules' behalf, which a GM may overrule."""
