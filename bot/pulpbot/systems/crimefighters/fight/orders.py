"""Reading an order in plain words, such as `draw, fire 2 at thug 1` or `tip the table 3s, reload, fire`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from pulpbot.game.names import key
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import find_targets_of
from pulpbot.game.text import clip, escape, one_line, quoted
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.fight.steps import LONGEST_STEP, Step, Verb
from pulpbot.systems.crimefighters.lobbing import PLACE_LENGTH
from pulpbot.systems.crimefighters.melee import melee_weapon
from pulpbot.systems.crimefighters.throwing import AT_HAND, NITRO, TNT, missile_named
from pulpbot.systems.crimefighters.tnt import fuse_in_hand, read_fuse
from pulpbot.systems.crimefighters.weapons import carried_names, find_gun

MOST_STEPS = 12
MOST_SHOTS = 100
EXAMPLE = "Write it like `draw, fire 2 at thug 1`, or give anything else a time: `tip the table 3s`."

_VERBS: dict[str, str] = {
    "draw": r"draws?|unholsters?|pulls? out",
    "holster": r"holsters?|puts? away",
    "fire": r"fires?|shoots?|opens? fire|returns? fire|squeezes? off",
    "reload": r"re-?loads?|loads?",
    "unjam": r"un-?jams?|clears? (?:the )?jam",
    "punch": r"punch(?:es)?|kicks?|bites?|slugs?",
    "strike": r"strikes?|hits?|stabs?|slash(?:es)?|swings?|lunges?",
    "attack": r"attacks?",
    "charge": r"charges?|rush(?:es)?",
    "pin": r"pins?|grabs?|grapples?",
    "throw": r"throws?|toss(?:es)?|lobs?|hurls?",
    "light": r"lights?",
    "cover": r"(?:takes? |dives? for |ducks? into )?cover|ducks?",
    "prone": r"(?:go(?:es)? |drops? |lies? )?prone|lies? down",
    "stand": r"stands?(?: up)?|rises?|gets? up|pops? up",
    "flee": r"flees?|runs? away|escapes?|retreats?",
    "run": r"runs?|moves?",
    "surrender": r"surrenders?|gives? up",
    "wait": r"waits?|holds?(?: fire)?|pass(?:es)?|do(?:es)? nothing",
}
_ANY_VERB = "|".join(_VERBS.values())
_BREAK = re.compile(rf"[,;>→\n]|\.(?: |$)|\b(?:and )?then\b|(?:\band|&|\+) (?=(?:{_ANY_VERB})\b)", re.IGNORECASE)
_TIME = re.compile(r"(?:\bfor |\bin |\()?(?<![\w.-])([0-9]{1,6}) ?-?(?:s|secs?|seconds?)\b\)?", re.IGNORECASE)
_NUMBER_WORDS = {"once": 1, "one": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3, "four": 4, "five": 5, "six": 6}
_NUMBER = rf"[0-9]{{1,6}}|{'|'.join(_NUMBER_WORDS)}"
_SHOTS = re.compile(
    rf"^[x×]?({_NUMBER})(?: ?[x×]| shots?| times| rounds?)?(?= |$)|"
    rf" (?:[x×] ?({_NUMBER})|({_NUMBER}) (?:shots?|times|rounds?)|(once|twice|thrice))$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Phrase:
    """What follows the verb in one link of an order."""

    turn: Turn
    character: Character
    rest: str
    seconds: int | None
    earlier: list[Step]

    @property
    def gun(self) -> str | None:
        """The one last named in this order."""
        carried = (step.carried(self.character) for step in reversed(self.earlier))
        return next((each.name for each in carried if each and each.weapon.is_gun), None)

    def parts(self) -> tuple[str, str, str]:
        """What comes before `at`, after it, and after `with`."""
        text, weapon = _split(self.rest, "with|using")
        before, target = _split(text, "at|on|into")
        return before, target, weapon

    def aim(self, step: Step, typed: str) -> Step:
        """`the lantern` is a place if nobody is called that; any other unknown name is a mistake."""
        if key(typed) in ("", "them", "him", "her", "anyone", "enemy", "enemies", "back"):
            return step
        try:
            named = find_targets_of(self.turn, Character, _bare(typed))
        except Refusal:
            if _bare(typed) == typed:
                raise
            step.place = clip(typed, PLACE_LENGTH)
            return step
        if len(named) == 1:
            step.target = named[0].id
        else:
            step.among = [character.id for character in named]
        return step


def _split(text: str, words: str) -> tuple[str, str]:
    first, *rest = re.split(rf"(?:^| )(?:{words})(?: |$)", text, maxsplit=1, flags=re.IGNORECASE)
    return first.strip(), "".join(rest).strip()


def _bare(typed: str) -> str:
    return re.sub(r"^(?:the|an?|my|his|her|their) ", "", typed, flags=re.IGNORECASE)


def _gun(phrase: Phrase, typed: str) -> str:
    named = None if key(_bare(typed)) in ("", "gun", "guns", "weapon", "weapons") else _bare(typed)
    return find_gun(phrase.turn.game, phrase.character, named or phrase.gun).name


def _gun_step(verb: Verb) -> Callable[[Phrase], Step]:
    return lambda phrase: Step(verb=verb, weapon=_gun(phrase, phrase.rest), seconds=phrase.seconds)


def _draw(phrase: Phrase) -> Step:
    """A blade or club needs no drawing, so naming one comes to nothing."""
    carried = carried_names(phrase.character.weapons).matches(_bare(phrase.rest))
    if carried and not carried[0].weapon.is_gun:
        return Step(verb="draw", weapon=carried[0].name)
    return _gun_step("draw")(phrase)


def _fire(phrase: Phrase) -> Step:
    """With no count it is one second's fire, which for an automatic is several shots."""
    counted = _SHOTS.search(phrase.rest)
    before, target, weapon = replace(phrase, rest=_SHOTS.sub("", phrase.rest, 1).strip()).parts()
    if target or carried_names(phrase.character.weapons).matches(_bare(before)):
        weapon = weapon or before
    else:
        target = before
    gun = find_gun(phrase.turn.game, phrase.character, _gun(phrase, weapon))
    shots = gun.weapon.rate * (phrase.seconds or 1)
    if counted:
        number = next(filter(None, counted.groups())).lower()
        shots = _NUMBER_WORDS.get(number) or int(number)
    if not 1 <= shots <= MOST_SHOTS:
        raise Refusal(f"One order can fire 1 to {MOST_SHOTS} shots, not {shots}.")
    return phrase.aim(Step(verb="fire", weapon=gun.name, shots=shots), target)


def _strike(phrase: Phrase, weapon: str | None = None) -> Step:
    before, target, named = phrase.parts()
    typed = _bare(named or (before if target else ""))
    carried = melee_weapon(phrase.turn.game, phrase.character, typed or weapon)
    step = Step(verb="strike", weapon=carried.name if carried else "", seconds=phrase.seconds)
    if phrase.aim(step, target or before).place:
        raise Refusal(f"Nobody is called {quoted(step.place)}. {EXAMPLE}")
    return step


def _attack(phrase: Phrase) -> Step:
    """With whatever they last used, so that one order suits a mixed gang."""
    named = carried_names(phrase.character.weapons).matches(_bare(phrase.parts()[2])) or phrase.character.weapons
    return _fire(phrase) if named and named[0].weapon.is_gun else _charge(phrase)


def _charge(phrase: Phrase) -> Step:
    return _strike(phrase).model_copy(update={"closes": True})


def _pin(phrase: Phrase) -> Step:
    return phrase.aim(Step(verb="pin", seconds=phrase.seconds), phrase.rest)


def _throw(phrase: Phrase) -> Step:
    what, target, _ = phrase.parts()
    ounces = re.match(r"([0-9]{1,2}) ?(?:oz|ounces?)\.?(?: of)? ", what, re.IGNORECASE)
    typed = _bare(what[ounces.end() :] if ounces else what)
    lit = fuse_in_hand(phrase.turn, phrase.character) or any(step.verb == "light" for step in phrase.earlier)
    if key(typed) == "it" or (lit and not typed):
        typed = TNT
    missile = missile_named(phrase.turn.game, phrase.character, typed or None)
    amount = max(1, int(ounces[1])) if ounces and missile == NITRO else 1
    return phrase.aim(Step(verb="throw", weapon=missile, amount=amount, seconds=phrase.seconds), target)


def _light(phrase: Phrase) -> Step:
    """Here a time is the fuse's: `light 2 sticks 6s`."""
    sticks = re.search(r"\b([0-9]{1,2}) sticks?\b", phrase.rest, re.IGNORECASE)
    rest = phrase.rest.replace(sticks[0], "") if sticks else phrase.rest
    words = re.sub(r"\b(?:the|an?|of|with|cut|for|fuse|[0-9]+)\b", "", rest, flags=re.IGNORECASE).split()
    if any(AT_HAND.matches(word) != [TNT] for word in words):
        raise Refusal("Only TNT has a fuse to light.")
    fuse = phrase.seconds or next(iter(re.findall(r"[0-9]{1,6}", rest)), None)
    if not fuse:
        raise Refusal("Say how long the fuse is, as in `light tnt 6s, throw it at thug 1`.")
    return Step(verb="light", fuse=read_fuse(str(fuse)), amount=min(50, max(1, int(sticks[1]))) if sticks else 1)


def _cover(phrase: Phrase) -> Step:
    level = re.search(r"\b(25|50|75)\b", phrase.rest)
    return Step.model_validate({"verb": "cover", "seconds": phrase.seconds} | ({"cover": level[1]} if level else {}))


def _plain(verb: Verb, takes_words: bool = False) -> Callable[[Phrase], Step]:
    def read(phrase: Phrase) -> Step:
        if phrase.rest and not takes_words:
            raise Refusal(f"I got stuck on {quoted(phrase.rest.split()[0])}. {EXAMPLE}")
        words = clip(f"{verb} {phrase.rest}", PLACE_LENGTH) if phrase.rest else ""
        return Step(verb=verb, seconds=phrase.seconds, words=words)

    return read


_READERS: dict[str, Callable[[Phrase], Step]] = {
    "draw": _draw,
    **{verb: _gun_step(verb) for verb in ("holster", "reload", "unjam")},
    "fire": _fire,
    "punch": lambda phrase: _strike(phrase, "fists"),
    "strike": _strike,
    "attack": _attack,
    "charge": _charge,
    "pin": _pin,
    "throw": _throw,
    "light": _light,
    "cover": _cover,
    **{verb: _plain(verb) for verb in ("prone", "stand", "surrender", "wait")},
    **{verb: _plain(verb, takes_words=True) for verb in ("run", "flee")},
}


def _read_step(turn: Turn, character: Character, typed: str, earlier: list[Step]) -> Step:
    timed = _TIME.search(typed)
    seconds = int(timed[1]) if timed else None
    words = re.sub(r"^(?:I|we|and) ", "", one_line(_TIME.sub("", typed, 1)), flags=re.IGNORECASE)
    for verb, pattern in _VERBS.items():
        if match := re.match(rf"(?:{pattern})(?=$|[ 0-9])", words, re.IGNORECASE):
            try:
                return _READERS[verb](Phrase(turn, character, words[match.end() :].strip(), seconds, earlier))
            except Refusal as refusal:
                # With a time, `draw the curtains 2s` is something improvised.
                if seconds is None or verb in ("fire", "attack"):
                    raise Refusal(f"In {quoted(typed)}: {refusal}") from None
            break
    if seconds is None or not key(words):
        raise Refusal(f"I got stuck on {quoted((words or typed).split()[0])}. {EXAMPLE}")
    return Step(verb="improvise", words=clip(words, PLACE_LENGTH), seconds=seconds)


def read_order(turn: Turn, character: Character, typed: str) -> list[Step]:
    phrases = [phrase for part in _BREAK.split(typed) if key(phrase := one_line(part))]
    if not 1 <= len(phrases) <= MOST_STEPS:
        raise Refusal(f"An order is 1 to {MOST_STEPS} actions. {EXAMPLE}")
    steps: list[Step] = []
    for phrase in phrases:
        steps.append(_read_step(turn, character, phrase, steps))
        _check_time(turn, character, steps[-1])
    return steps


def _check_time(turn: Turn, character: Character, step: Step) -> None:
    if step.seconds is None:
        return
    if not 1 <= step.seconds <= LONGEST_STEP:
        raise Refusal(f"An action takes from 1 to {LONGEST_STEP} seconds, as in `tip the table 3s`.")
    usual = step.model_copy(update={"seconds": None}).takes(character)
    if step.seconds < usual and not turn.is_gm:
        raise Refusal(f"It takes {escape(character.name)} {usual} s to {step.verb}. Only the GM can make it quicker.")
