"""The words of a fight's orders, and which of them are things."""

import re

from pulpbot.core.data_files import Data, load
from pulpbot.words.names import words
from pulpbot.words.people import THINGS

ARTICLE = "(?:the|an?|my|his|her|their|our|that|this|those)"
PREPOSITION = (
    "(?:at|to|towards?|for|in|into|inside|on|onto|of|by|near|beside|next to|behind|under|above|over|through|across|"
    "around|along|out|up|down)"
)


class OrderWords(Data):
    verbs: dict[str, str]
    map_verbs: dict[str, str]
    commands: dict[str, str]


ORDER_WORDS = load(OrderWords, "crimefighters/orders.toml")


def bare(typed: str) -> str:
    return re.sub(rf"(?i)^{ARTICLE} ", "", typed)


def is_thing(typed: str) -> bool:
    """By its main noun: `the lamp behind the thug` is one, and `the thug behind the lamp` is not."""
    noun = re.split(rf"(?i)(?:^| ){PREPOSITION}(?: |$)", bare(typed))[0]
    more_than_a_thing = re.search(r"(?i)\b(?:and|or|not|who|with)\b|&", typed) or re.search(
        rf"(?i) \w\w+ing |\b(?:{ARTICLE}|him|them) ", noun
    )
    return bool(words(noun)) and words(noun)[-1] in THINGS and not more_than_a_thing
