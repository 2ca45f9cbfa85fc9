"""Each verb that an order may use, and how the words after it become a step."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from pulpbot.game.names import key
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import find_targets_of
from pulpbot.game.text import clip, quoted
from pulpbot.game.turn import Turn
from pulpbot.game.units import parse_feet
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.combat.melee import melee_weapon
from pulpbot.systems.crimefighters.combat.throwing import AT_HAND, NITRO, TNT, missile_named
from pulpbot.systems.crimefighters.combat.weapons import carried_names, find_gun
from pulpbot.systems.crimefighters.explosives.lobbing import PLACE_LENGTH
from pulpbot.systems.crimefighters.explosives.tnt import fuse_in_hand, read_fuse
from pulpbot.systems.crimefighters.fight.phrasing import NUMBER, bare, plain_names, read_number
from pulpbot.systems.crimefighters.fight.planning import MOST_SHOTS, sprint_seconds
from pulpbot.systems.crimefighters.fight.steps import Step, Verb, Way

EXAMPLE = "Write it like `draw, fire 2 at thug 1`, or give anything else a time: `tip the table 3s`."

_ANYONE = ("", "them", "him", "her", "anyone", "someone", "enemy", "enemies", "badguys", "back", "again", "one")
_CALLED_SHOT = re.compile(r" in (?:the|his|her) (?:leg|arm|head|chest|hand|knee|foot|face|shoulder)s?$", re.IGNORECASE)
_DISTANCE = re.compile(r"\b[0-9]{1,4} ?(?:ft|feet|yds?|yards?)\b", re.IGNORECASE)
_CLOSER = re.compile(r"\b(?:closer|nearer|forwards?|(?:at|to|towards?) them)\b", re.IGNORECASE)
_BACK = re.compile(r"\b(?:back(?:wards?)?|away|f[au]rther)\b", re.IGNORECASE)
_SHOTS = re.compile(
    rf"^[x×]?({NUMBER})(?: ?[x×]| shots?| times| rounds?)?(?= |$)|"
    rf" (?:[x×] ?({NUMBER})|({NUMBER}) (?:shots?|times|rounds?)|(once|twice|thrice))$",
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

    def people(self, typed: str) -> list[Character]:
        try:
            return find_targets_of(self.turn, Character, typed)
        except Refusal:
            return []

    def aim(self, step: Step, typed: str) -> Step:
        """`the lantern` is a place if nobody is called that; any other unknown name is a mistake."""
        if key(plain_names(typed)) in _ANYONE:
            return step
        if _CALLED_SHOT.search(typed):
            raise Refusal("The dice say where it lands, so name only whom, as in `fire at thug 1`.")
        named = self.people(bare(typed)) or self.people(plain_names(typed))
        if not named and bare(typed) != typed:
            step.place = clip(typed, PLACE_LENGTH)
            return step
        named = named or find_targets_of(self.turn, Character, typed)
        if len(named) == 1:
            step.target = named[0].id
        else:
            step.among = [character.id for character in named]
        return step


def _split(text: str, words: str) -> tuple[str, str]:
    first, *rest = re.split(rf"(?:^| )(?:{words})(?: |$)", text, maxsplit=1, flags=re.IGNORECASE)
    return first.strip(), "".join(rest).strip()


def _gun(phrase: Phrase, typed: str) -> str:
    named = None if key(bare(typed)) in ("", "gun", "guns", "weapon", "weapons") else bare(typed)
    return find_gun(phrase.turn.game, phrase.character, named or phrase.gun).name


def _gun_step(verb: Verb) -> Callable[[Phrase], Step]:
    return lambda phrase: Step(verb=verb, weapon=_gun(phrase, phrase.rest), seconds=phrase.seconds)


def _draw(phrase: Phrase) -> Step:
    """A blade or club needs no drawing, so naming one comes to nothing."""
    carried = carried_names(phrase.character.weapons).matches(bare(phrase.rest))
    if carried and not carried[0].weapon.is_gun:
        return Step(verb="draw", weapon=carried[0].name)
    return _gun_step("draw")(phrase)


def _fire(phrase: Phrase) -> Step:
    """With no count it is one second's fire, which for an automatic is several shots."""
    counted = _SHOTS.search(phrase.rest)
    before, target, weapon = replace(phrase, rest=_SHOTS.sub("", phrase.rest, 1).strip()).parts()
    if target or carried_names(phrase.character.weapons).matches(bare(before)):
        weapon = weapon or before
    else:
        target = before
    gun = find_gun(phrase.turn.game, phrase.character, _gun(phrase, weapon))
    shots = gun.weapon.rate * (phrase.seconds or 1)
    if counted:
        shots = read_number(next(filter(None, counted.groups())))
    if not 1 <= shots <= MOST_SHOTS:
        raise Refusal(f"One order can fire 1 to {MOST_SHOTS} shots, not {shots}.")
    return phrase.aim(Step(verb="fire", weapon=gun.name, shots=shots), target)


def _empty(phrase: Phrase) -> Step:
    return _fire(phrase).model_copy(update={"shots": MOST_SHOTS})


def _strike(phrase: Phrase, weapon: str | None = None) -> Step:
    before, target, named = phrase.parts()
    typed = bare(named or (before if target else ""))
    carried = melee_weapon(phrase.turn.game, phrase.character, typed or weapon)
    step = Step(verb="strike", weapon=carried.name if carried else "", seconds=phrase.seconds)
    if phrase.aim(step, target or before).place:
        raise Refusal(f"Nobody is called {quoted(step.place)}. {EXAMPLE}")
    return step


def _attack(phrase: Phrase) -> Step:
    """With whatever they last used, so that one order suits a mixed gang."""
    named = carried_names(phrase.character.weapons).matches(bare(phrase.parts()[2])) or phrase.character.weapons
    return _fire(phrase) if named and named[0].weapon.is_gun else _charge(phrase)


def _charge(phrase: Phrase) -> Step:
    return _strike(phrase).model_copy(update={"closes": True})


def _pin(phrase: Phrase) -> Step:
    return phrase.aim(Step(verb="pin", seconds=phrase.seconds), phrase.rest)


def _throw(phrase: Phrase) -> Step:
    what, target, _ = phrase.parts()
    ounces = re.match(r"([0-9]{1,2}) ?(?:oz|ounces?)\.?(?: of)? ", what, re.IGNORECASE)
    typed = bare(what[ounces.end() :] if ounces else what)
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


def _run(phrase: Phrase, way: Way | None = None) -> Step:
    """Up to someone, or closer or back, which changes the range. Any other run is only words."""
    if bare(phrase.rest) != phrase.rest:
        raise Refusal(f"Moving a thing is improvised. {EXAMPLE}")
    distance, goal = _DISTANCE.search(phrase.rest), _split(phrase.rest, "up to|to|towards?|at|after")[1]
    people = phrase.people(plain_names(goal)) if goal else []
    if len(people) == 1 and not (distance or phrase.seconds):
        return Step(verb="run", target=people[0].id, closes=True)
    if way is None and (people or _CLOSER.search(phrase.rest)):
        way = "closer"
    if way is None and _BACK.search(phrase.rest):
        way = "back"
    feet = parse_feet(distance[0], "ft") if distance and not phrase.seconds else None
    seconds = sprint_seconds(phrase.character, feet) if feet else phrase.seconds
    words = clip(f"run {phrase.rest}", PLACE_LENGTH) if phrase.rest and not way else ""
    return Step(verb="run", seconds=seconds, way=way, feet=feet, words=words)


def _plain(verb: Verb, takes_words: bool = False) -> Callable[[Phrase], Step]:
    def read(phrase: Phrase) -> Step:
        if phrase.rest and not takes_words:
            raise Refusal(f"I got stuck on {quoted(phrase.rest.split()[0])}. {EXAMPLE}")
        words = clip(f"{verb} {phrase.rest}", PLACE_LENGTH) if phrase.rest else ""
        return Step(verb=verb, seconds=phrase.seconds, words=words)

    return read


READERS: dict[str, Callable[[Phrase], Step]] = {
    "draw": _draw,
    **{verb: _gun_step(verb) for verb in ("holster", "reload", "unjam")},
    "fire": _fire,
    "empty": _empty,
    "punch": lambda phrase: _strike(phrase, "fists"),
    "strike": _strike,
    "attack": _attack,
    "charge": _charge,
    "pin": _pin,
    "throw": _throw,
    "light": _light,
    "cover": _cover,
    **{verb: _plain(verb) for verb in ("prone", "stand", "surrender", "wait")},
    "flee": _plain("flee", takes_words=True),
    "run": _run,
    "advance": lambda phrase: _run(phrase, "closer"),
    "withdraw": lambda phrase: _run(phrase, "back"),
}
