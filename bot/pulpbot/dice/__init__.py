"""Dice: where faces come from, and the notation that asks for them."""

from pulpbot.dice.errors import DiceError
from pulpbot.dice.expression import Request
from pulpbot.dice.grammar import parse
from pulpbot.dice.rolling import Result, roll, throw
from pulpbot.dice.source import Dice
from pulpbot.dice.text import describe

__all__ = ["Dice", "DiceError", "Request", "Result", "describe", "parse", "roll", "throw"]
