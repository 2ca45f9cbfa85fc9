"""Which square, spot or door the words of an order mean."""

import math
import re
from collections.abc import Sequence

from pulpbot.systems.crimefighters.fight.orders.phrase import Phrase
from pulpbot.systems.crimefighters.fight.orders.terrain import Terrain, middle_of
from pulpbot.systems.crimefighters.figures.order_words import bare, is_thing
from pulpbot.words.names import Names, has_words, is_typo, key, starts_words, words
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import escape, quoted
from pulpbot.world.ground.ground import Place
from pulpbot.world.ground.model import WINDOW, Door

MOST_CHOICES = 8
NEAR_FEET = 30
# Before a name, it says that the person is meant. Quotes say that the place is.
PERSON = "person "
# Not `in 3` or `up 10`, though a wide map has such columns.
SQUARE = r"(?:square )?\(?([a-z]{1,2}-?[0-9]{1,3}|[a-z] [0-9]{1,3})\)?"

_NEAREST = r"(?i)^(?:nearest|closest) "
_PART_OF = r"(?i)^(?:(middle|cent(?:re|er))|top|foot|bottom|head|end|edge|side|front) of (.+)"
_DOOR = re.compile(
    r"(?i)(?:(?P<which>nearest|closest|open|shut|closed|double) )?(?:(?P<before>.+) )?door(?:way)?s?"
    r"(?: (?:at|in|on|to|into|of|by|near) (?P<after>.+)| (?P<square>[a-z]{1,2}[0-9]+)| behind (?:me|us|him|her|them))?"
)


def unquoted(typed: str) -> str:
    return re.sub('^"([^"]+)"$', r"\1", typed)


def in_quotes(name: str) -> str:
    return '"' + name.replace('"', "") + '"'


def spoken(spot: Place) -> Place:
    is_someones = spot.name[0].isupper() and re.search("['’]s ", spot.name)
    return spot._replace(name=spot.name if is_someones else f"the {bare(spot.name)}")


def _singular(word: str) -> str:
    return re.sub("(?:(?<=[sx]|h)es|s)$", "", word)


def _fits(typed: str, name: str) -> bool:
    """`desk` is the big desk and `crate` the crates, but `piano` is not the piano cases."""
    said, own = ([_singular(word) for word in words(each)] for each in (typed, name))
    return set(said) <= set(own) and (said[-1:] == own[-1:] or not is_thing(typed))


def _spots(terrain: Terrain) -> Names[Place]:
    return Names(_by_distance(terrain, terrain.land.places()), lambda spot: [bare(spot.name)])


def _by_distance(terrain: Terrain, places: Sequence[Place]) -> list[Place]:
    return sorted(places, key=lambda place: (min(math.dist(terrain.at, at) for at in place.points), place.name))


def no_such_place(phrase: Phrase, terrain: Terrain, typed: str, **more: str) -> Refusal:
    """The same words whether it is out of sight or nowhere at all."""
    spots = _spots(terrain)
    near = spots.nearest(bare(unquoted(typed))) or spots.things
    lack = "The map has no" if phrase.character.is_npc else "Nobody has seen a"
    question = f"{lack} place called {quoted(unquoted(typed))}. Name a spot, or a square such as `C4`."
    return phrase.ask(question, typed, more | {spot.name: in_quotes(spot.name) for spot in near[:MOST_CHOICES]})


def door_place(terrain: Terrain, door: Door) -> Place:
    return Place(f"the door at {door.square}", (terrain.land.centre(door.square),))


def _doors_by(phrase: Phrase, terrain: Terrain, typed: str) -> list[Door]:
    place = _square(terrain, typed) or _spot(phrase, terrain, typed)
    return terrain.land.doors_at(place.points) if place else []


def _earlier_place(phrase: Phrase) -> Place | None:
    last = next((step for step in reversed(phrase.earlier) if step.place or step.target), None)
    return Place(last.place, last.goal) if last and last.goal else None


def _doors_called(phrase: Phrase, terrain: Terrain, typed: str) -> list[Door] | None:
    land, text = terrain.land, bare(unquoted(typed))
    if key(text) == "it":
        places = (step for step in reversed(phrase.earlier) if step.goal and re.search(r"(?i)\bdoor\b", step.place))
        return next((land.doors_at(step.goal) for step in places), None)
    if re.fullmatch(f"(?i){SQUARE}", text) or (_spots(terrain).called(text) and re.search("(?i)door|gate", text)):
        return _doors_by(phrase, terrain, text)
    if not (found := _DOOR.fullmatch(text)):
        return None
    doors = list(land.map.doors)
    for name in filter(None, found.group("before", "after", "square")):
        doors = [door for door in doors if door in _doors_by(phrase, terrain, re.sub("['’]s$", "", name))]
    state = {"open": True, "shut": False, "closed": False}.get((found["which"] or "").lower())
    return [door for door in doors if state in (None, land.is_open(door))]


def doors_meant(phrase: Phrase, terrain: Terrain, typed: str, to_open: bool | None = None) -> list[Door] | None:
    """One door, or both leaves of a double one with the nearer first. None if the words are not about a door."""
    if (doors := _doors_called(phrase, terrain, typed)) is None:
        return None
    land, name = terrain.land, escape(phrase.character.name)
    feet_to = land.walking_feet(terrain.at)
    feet = {door: math.inf if (far := feet_to(land.beside(door))) is None else far for door in land.map.doors}

    def doorways(some: Sequence[Door]) -> list[list[Door]]:
        found: list[list[Door]] = []
        for door in sorted(some, key=lambda door: (feet[door], math.dist(terrain.at, land.centre(door.square)))):
            pair = next((each for each in found if math.dist(each[0].square, door.square) <= 1), None)
            pair.append(door) if pair else found.append([door])
        return found

    def ask(question: str, some: Sequence[Door]) -> Refusal:
        squares = [each[0].square for each in doorways(some)[:MOST_CHOICES]]
        example = f" Give its square, as in `the door at {squares[0]}`." if squares else ""
        return phrase.ask(question + example, typed, {f"Door at {at}": f"the door at {at}" for at in squares})

    is_any = bool(re.fullmatch(r"(?i)(?:nearest |closest )?door(?:way)?s?(?: behind \w+)?", bare(typed)))
    if not doors:
        raise ask(f"{name} knows of no door{'' if is_any else f' called {quoted(typed)}'}.", land.map.doors)
    doors = [door for door in doors if not feet[door]] or doors
    (first, *others) = doorways([door for door in doors if land.is_open(door) != to_open] or doors)
    if re.match(_NEAREST, bare(typed)):
        return first
    if is_any and to_open is not None and feet[first[0]] > NEAR_FEET:
        raise ask(f"No door near {name} is {'shut' if to_open else 'open'}. Which is meant?", doors)
    if others and feet[others[0][0]] <= 2 * feet[first[0]]:
        raise ask("Which door?", doors)
    return first


def _square(terrain: Terrain, typed: str) -> Place | None:
    found = re.fullmatch(f"(?i){SQUARE}", unquoted(typed)) or re.fullmatch(f"(?i){SQUARE}", bare(typed))
    return terrain.land.find(found[1]) if found else None


def _spot(phrase: Phrase, terrain: Terrain, typed: str) -> Place | None:
    spots, text = _spots(terrain), bare(unquoted(typed))
    name = re.sub(_NEAREST, "", text)
    found = spots.called(text) or spots.first_to_fit(name, _fits, lambda a, b: not is_thing(a) and is_typo(a, b))
    if len(found) > 1 and name == text:
        meanings = {spot.name: in_quotes(spot.name) for spot in found[:MOST_CHOICES]}
        raise phrase.ask(f"{quoted(typed)} could be {spots.offer(found)}. Which one?", typed, meanings)
    return spoken(found[0]) if found else None


def _feature(terrain: Terrain, typed: str) -> Place | None:
    """The nearest window or way out."""
    land, name = terrain.land, key(re.sub(_NEAREST, "", bare(typed)))
    if name in ("window", "windows"):
        squares = (square for square in land.map.squares() if land.map.at(square) == WINDOW)
        found = [Place(f"the window at {square}", (land.centre(square),)) for square in squares]
        found = [place for place in found if land.sees(terrain.at, place.points[0])] or found
    else:
        found = [spoken(spot) for spot in land.places() if name in ("exit", "wayout") and terrain.is_way_out(spot)]
    return next(iter(_by_distance(terrain, found)), None)


def place_meant(phrase: Phrase, typed: str) -> Place | None:
    """None with no map, or if the words are not the name of a known place. A whole name outranks part of one."""
    if (terrain := phrase.terrain) is None or not key(typed):
        return None
    names, text = phrase.wording.names, bare(unquoted(typed))
    people = [] if typed.startswith('"') else names.called(typed) or names.called(text)
    is_whole = bool(re.fullmatch(f"(?i){SQUARE}", text) or _spots(terrain).called(text))
    if not people and text == typed:
        people = [each for each in names.first_to_fit(typed, has_words) if not each.hidden]
    if not people and re.fullmatch(f"(?i){SQUARE}", typed):
        # `T1` is short for Thug 1.
        people = [each for each in names.first_to_fit(typed, starts_words) if not each.hidden]
    if people and not is_whole:
        return None
    if people:
        meanings = {each.name: PERSON + each.name for each in people[:MOST_CHOICES]} | {"The place": in_quotes(text)}
        question = f"Is {quoted(typed)} {names.offer(people)}, or the place? Put a place in quotes."
        raise phrase.ask(question, typed, meanings)
    if is_whole:
        return _square(terrain, typed) or _spot(phrase, terrain, typed)
    if key(text) in ("it", "there"):
        return _earlier_place(phrase)
    if (part := re.match(_PART_OF, text)) and (whole := place_meant(phrase, part[2])):
        heart = min(whole.points, key=lambda at: math.dist(at, middle_of(whole)))
        return whole._replace(points=(heart,)) if part[1] else whole
    if (door := _DOOR.fullmatch(text)) and not re.search(r"(?i)\b(?:the|an?)\b", door["before"] or ""):
        return door_place(terrain, (doors_meant(phrase, terrain, typed) or [])[0])
    return _square(terrain, typed) or _spot(phrase, terrain, typed) or _feature(terrain, typed)
