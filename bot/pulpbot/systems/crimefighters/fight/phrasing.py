"""The many ways that people word an order, brought down to a verb, a time and the rest."""

import re
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from pulpbot.game.names import key
from pulpbot.game.text import one_line
from pulpbot.game.turn import Turn

# The first that fits wins, so `hit the deck` comes before `hit`.
_VERBS: dict[str, str] = {
    "draw": r"draws?|unholsters?|pulls? out|pulls?(?= (?:my|his|her|their) )",
    "holster": r"holsters?|puts? away",
    "fire": r"fires?|shoots?|opens? fire|returns? fire|squeezes? off|keeps? (?:on )?(?:shooting|firing)",
    "empty": r"(?:empty|empties|unloads?)(?= (?:\w+ )?gun\b)",
    "reload": r"re-?loads?|loads?",
    "unjam": r"un-?jams?|(?:clears?|fix(?:es)?) (?:the |my )?jam",
    "prone": r"(?:go(?:es)? |drops? |lies? )?prone|(?:lies?|gets?) down$|hits? the (?:deck|dirt|floor|ground)",
    "punch": r"punch(?:es)?|kicks?|bites?|slugs?|socks?",
    "strike": r"strikes?|hits?|stabs?|slash(?:es)?|swings?|lunges?",
    "attack": r"attacks?",
    "charge": r"charges?|rush(?:es)?|tackles?",
    "pin": r"pins?|grabs?|grapples?",
    "throw": r"throws?|toss(?:es)?|lobs?|hurls?",
    "light": r"lights?",
    "cover": r"(?:takes? |finds? |(?:dives?|ducks?|gets?|runs?) (?:for|into|in|to) )?cover|ducks?|"
    r"(?:hides?|dives?|gets?|crouch(?:es)?) behind",
    "stand": r"stands?(?: up)?|rises?|gets? up|pops? up",
    "flee": r"flees?|runs? away|runs? for it|escapes?|retreats?",
    "advance": r"advances?|approach(?:es)?|closes? in|gets? closer",
    "withdraw": r"backs? (?:off|away|up)|falls? back",
    "run": r"runs?|moves?|sprints?|dash(?:es)?",
    "surrender": r"surrenders?|gives? up",
    "wait": r"waits?|holds?(?: fire)?|pass(?:es)?|(?:do(?:es)? )?nothing|stays? put",
}
_ANY_VERB = "|".join(_VERBS.values())
NUMBER_WORDS = {
    "once": 1, "one": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10,
}  # fmt: skip
NUMBER = rf"[0-9]{{1,6}}|{'|'.join(NUMBER_WORDS)}"
_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4, "fifth": 5}

_BREAK = re.compile(rf"[,;>→\n]|\.(?: |$)|\b(?:and )?then\b|(?:\band|&|\+) (?=(?:{_ANY_VERB})\b)", re.IGNORECASE)
_TIME = re.compile(
    rf"(?:\bfor |\bin |\btakes |\()?(?<![\w.-])({NUMBER}) ?-?(?:(?<![a-z])s|secs?|seconds?)\b\)?", re.IGNORECASE
)
_PREAMBLE = re.compile(r"^(?:(?:I|we|they|and)(?:['’]ll| will| wants? to| try to| all)? )+", re.IGNORECASE)
# The book gives nothing for taking aim, so it only says whom the shot is for.
_AIMING = re.compile(
    r"\b(?:takes? )?aims?(?: (at [^,;]{1,60}?))?(?:,| and| then|, then) (?:fires?|shoots?)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Clause:
    """One link of an order."""

    typed: str
    # Without the time.
    words: str
    seconds: int | None
    verb: str | None
    # What follows the verb.
    rest: str


def read_number(typed: str) -> int:
    return NUMBER_WORDS.get(typed.lower()) or int(typed)


def _respelled(words: str) -> str:
    """Only a swapped or doubled letter is mended: any looser, and `pick the lock` would be a kick."""
    first, space, rest = words.partition(" ")
    typed = first.lower()
    meant = (verb for verb in (*_VERBS, "shoot") if set(verb) == set(typed) and OSA.distance(verb, typed) == 1)
    return next(meant, first) + space + rest


def _clause(typed: str) -> Clause:
    timed = _TIME.search(typed)
    seconds = read_number(timed[1]) if timed else None
    words = _PREAMBLE.sub("", one_line(_TIME.sub("", typed, 1))).rstrip("!")
    for spelling in (words, _respelled(words)):
        for verb, pattern in _VERBS.items():
            if match := re.match(rf"(?:{pattern})(?=$|[ 0-9])", spelling, re.IGNORECASE):
                return Clause(typed, words, seconds, verb, spelling[match.end() :].strip())
    return Clause(typed, words, seconds, None, "")


def clauses(order: str) -> list[Clause]:
    links: list[str] = []
    for part in map(one_line, _BREAK.split(_AIMING.sub(r"fire \1", order))):
        if links and _TIME.fullmatch(part):
            links[-1] += f" {part}"
        elif key(part):
            links.append(part)
    return [_clause(link) for link in links]


def split_subject(order: str) -> tuple[str, str]:
    """`thugs shoot Dan` is ("thugs", "shoot Dan"). Whether anyone is called that is for the caller to find out."""
    verb = re.search(rf"\b(?:{_ANY_VERB})\b", order, re.IGNORECASE)
    return (order[: verb.start()].strip(" :,"), order[verb.start() :]) if verb else ("", order)


def leading_subject(turn: Turn, order: str) -> tuple[str, str]:
    return split_subject(order)


def bare(typed: str) -> str:
    return re.sub(r"^(?:the|an?|my|his|her|their) ", "", typed, flags=re.IGNORECASE)


def plain_names(typed: str) -> str:
    """`all the thugs`, `the first thug` and `thug 1 and 2`, as a list of names would have them."""
    names = bare(re.sub(r"^(?:all|both)(?: of)? ", "", one_line(typed), flags=re.IGNORECASE))
    names = re.sub(r"^(?:nearest|closest|next|same) ", "", names, flags=re.IGNORECASE)
    first, _, noun = names.partition(" ")
    if noun and first.lower() in _ORDINALS:
        return f"{noun} {_ORDINALS[first.lower()]}"
    if several := re.fullmatch(r"(\D+?)s? ?([0-9]+(?: ?(?:,|and|&) ?[0-9]+)+)", names, re.IGNORECASE):
        return ", ".join(f"{several[1]} {number}" for number in re.findall(r"[0-9]+", several[2]))
    return "heroes" if key(names) in ("party", "pcs") else names
