"""Whatever follows the dice is a label, unless the roller may have meant it to change the roll."""

import re
import unicodedata
from collections.abc import Mapping

from pulpbot.dice.cursor import SIGN, Cursor

_AS_LABEL = "If it is a label, put `#` before it, like `2d6 # punch`."
_END = re.compile(r"[ .,:;?]*\Z")
_MARKED = re.compile(r" *# *")
_SEPARATOR = re.compile(r" *[,:;.] +| +|:")
_BARE_NUMBER = re.compile(r"[0-9]+ *\Z")
_ORDINAL = re.compile(r"\W*[0-9]+(?:st|nd|rd|th)\b")
_AFTER_MINUS = re.compile(r"(?:[-/]|\bx\b) *([a-z][a-z _]*)")

_LEFTOVERS = [
    (re.compile(r" *\)"), "That bracket closes nothing. Brackets come in pairs, like `(2d6+1)*2`."),
    (re.compile(r"[.,][0-9]"), "Use whole numbers. For one and a half times, write `6d6*3/2`, which rounds down."),
    (re.compile(rf" *{SIGN}"), "A roll takes one comparison, like `d100<=45`."),
    (re.compile(r" *%"), "A percentage can only be a target, like `d100<=45%`. For half, write `3d6/2`."),
    (re.compile(r" *d *(?![^\W\d]|')"), "A die is a whole number, `d` and its sides, like `3d6`, `d%` or `4dF`."),
]
_INSTRUCTIONS = [
    (
        r"(?<![a-z0-9])[0-9]*d(?:[0-9]|%|f\b)|[0-9] *d +[0-9]",
        "That looks like more dice. Join them before the label, like `2d6+1d4 punch`, or repeat a roll like `6#3d6`.",
    ),
    (
        r"[+<>=^] *[-=(\w]|\+$|(?:[-*/]|\bx) *\(?[0-9]"
        r"|\b(?:plus|minus|times|divided by) +(?:[0-9]|(?:one|two|three|four|five|ten)\b)",
        "That looks like arithmetic. Put it before the label, in signs, like `2d6+3 punch`.",
    ),
    (
        r"^(?:(?:[kd][hl]?|r[or]?|e|cs)(?![^\W\d]|['.]|-[a-z])|(?:ie|cf|ra|mi|ma|min|max|[tf]) *[0-9])"
        r"|\b[kd][hl][0-9]*\b",
        "That looks like a modifier. It goes straight after its dice, like `4d6kh3+2`, `2d6ro1` or `3d6!`.",
    ),
    (
        r"^\W*(?:with +)?(?:adv|dis|disadv|advantage|disadvantage)\b|\b(?:adv|dis|with +(?:dis)?advantage)\W*$"
        r"|\b(?:keep|drop|take) +(?:the +)?(?:[0-9]|(?:high|low)(?:er|est)?\b|best|worst)"
        r"|^(?:(?:high|low)(?:er|est)|best|worst)(?: +(?:[0-9]+|one|two|three))?\W*$",
        "To keep or drop dice, write `2d20kh` (higher), `2d20kl` (lower) or `4d6dl1` (drop the lowest).",
    ),
    (
        r"^(?:explod(?:e|ing)\W*$|re-?roll(?:ing)? +(?:[0-9]|ones|twos))",
        "To explode or reroll dice, write `3d6!` or `2d6ro1`.",
    ),
    (r"^(?:vs\.?|under|over|below|above) *[0-9]", "To compare the total, write `d100<=45` or `d20>=12`."),
    (
        r"^p(?: |$)|^\W*(?:private(?:ly)?|secret(?:ly)?|hidden|blind|gm|whisper)\W*$",
        "For a private roll, add the option `show:only-me` or `show:gm-only`.",
    ),
    (r"^ir(?![^\W\d])", "To reroll until the face stops matching, write `3d6rr<=2`."),
    (r"^i?rg(?![^\W\d])", "To reroll high faces, write `3d6ro>=5` (once) or `3d6rr>=5`."),
    (r"^tl(?![^\W\d])", "To count low dice, write `5d10cs<=4`."),
    (
        r"^(?:[a-z]{1,3}[0-9]|(?:ie|km|nr|ul|ds|sa|sd|mt|cf|[b-hj-z])(?: |$)|[ai]$)",
        "That looks like another bot's notation. Mine is like `4d6kh3`, `3d6!`, `2d6ro1` or `10d10cs>=8`.",
    ),
    (r"\b(?:times|show):|\b[0-9]+ times\b|^twice\b", "Repeats and secrecy have their own options, `times` and `show`."),
]
_ANY_INSTRUCTION = re.compile("|".join(f"({pattern})" for pattern, _ in _INSTRUCTIONS))


def read_label(cursor: Cursor, names: Mapping[str, int], *, has_dice: bool) -> str:
    if cursor.peek(_END):
        return ""
    if marked := cursor.take(_MARKED):
        if marked[0] == "#" and cursor.peek(_BARE_NUMBER):
            raise cursor.refusal("The number of repeats comes first, like `6#3d6`.")
        return cursor.typed_from(cursor.place)
    for pattern, cause in _LEFTOVERS:
        if cursor.peek(pattern):
            raise cursor.refusal(cause)
    if not cursor.take(_SEPARATOR):
        raise cursor.refusal("I don't know that notation. Try `2d6+3`, `4d6kh3` or, with a label, `2d6 punch`.")
    _refuse_notation(cursor, names)
    if not has_dice:
        raise cursor.refusal("There are no dice before these words. Start with the dice, like `2d6 punch`.")
    return cursor.typed_from(cursor.place)


def _refuse_notation(cursor: Cursor, names: Mapping[str, int]) -> None:
    label = cursor.text[cursor.place :]
    if found := _ANY_INSTRUCTION.search(label):
        _, cause = _INSTRUCTIONS[(found.lastindex or 1) - 1]
        raise cursor.refusal(f"{cause} {_AS_LABEL}", cursor.place + found.start())
    first = next((character for character in label if character.isalnum()), "")
    if (first.isnumeric() and not _ORDINAL.match(label)) or label[0] in "!^" or unicodedata.category(label[0]) == "Sm":
        raise cursor.refusal(f"I expected `+`, `-`, `*` or `/` here, like `2d6+3`. {_AS_LABEL}")
    for found in _AFTER_MINUS.finditer(label):
        words = found[1].replace(" ", "_") + "_"
        if any(words.startswith(f"{name}_") for name in names):
            cause = f"That looks like arithmetic. Put it before the label, like `d20-agility dodge`. {_AS_LABEL}"
            raise cursor.refusal(cause, cursor.place + found.start())
