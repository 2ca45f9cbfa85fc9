"""An investigator on paper: the player's card, and the GM's lines."""

from pulpbot.game.messages import Card
from pulpbot.game.text import dotted, escape, lines, small
from pulpbot.systems.cthulhu.investigator import Investigator, Mind
from pulpbot.systems.cthulhu.tables import BODY, CORE, MYTHOS


def _sanity(mind: Mind) -> str:
    insanity = f"**{mind.insanity} insanity**" * (mind.insanity != "none")
    return dotted(f"Sanity **{mind.sanity}** (at most {mind.most_sanity})", insanity)


def _health(sheet: Investigator) -> str:
    return dotted(
        f"HP **{sheet.hit_points_left}/{sheet.hit_points}**",
        sheet.condition and f"**{sheet.condition}**",
        f"armour {sheet.armour}" * bool(sheet.armour),
        *(
            f"{place.name} {sheet.wounds[place.name]} (capacity {sheet.capacity(place)})"
            for place in BODY.locations.rows
            if sheet.wounds.get(place.name)
        ),
    )


def _guns(sheet: Investigator) -> str:
    loaded = f"{escape(sheet.gun.name)} {sheet.ammo}/{sheet.gun.rounds}" if sheet.gun else ""
    return dotted(loaded, escape(sheet.house_gun))


def listed_skills(sheet: Investigator) -> str:
    names = sorted([*sheet.skills, *([MYTHOS] if sheet.skill(MYTHOS) else [])])
    return dotted(*(f"{escape(name)} {sheet.skill(name)}%" for name in names))


def points_line(sheet: Investigator) -> str:
    return f"Skill points left: **{sheet.points_left}**"


def investigator_card(sheet: Investigator) -> Card:
    scores = [f"{name} **{score}**" for name, score in sheet.scores.items()]
    capacities = ", ".join(f"{place.name} {sheet.capacity(place)}" for place in reversed(BODY.locations.rows))
    text = lines(
        sheet.occupation and f"Occupation: {escape(sheet.occupation)}",
        sheet.ethnicity and f"Ethnicity: {escape(sheet.ethnicity)}",
        dotted(*scores[:4]),
        dotted(*scores[4:]),
        dotted(*(f"{roll} **{sheet.roll_against(name)}%**" for roll, name in CORE.rolls.items())),
        _health(sheet),
        _sanity(sheet.known_mind),
        dotted(f"Magic points **{sheet.magic_points}**", f"Damage bonus **{sheet.damage_bonus or 'none'}**"),
        _guns(sheet),
        listed_skills(sheet),
        small(f"Capacity: {capacities}") if sheet.house_gun or sheet.wounds or sheet.given_capacities else "",
        small(points_line(sheet)) if sheet.points_left > 0 and not sheet.is_npc else "",
    )
    return Card(title=escape(sheet.name), text=text)


def untold_sanity(sheet: Investigator) -> str:
    return f"After secret checks: {_sanity(sheet.mind)}" if sheet.known_mind != sheet.mind else ""


def gm_lines(sheet: Investigator) -> str:
    sanity = "" if sheet.is_npc else _sanity(sheet.mind)
    told = f"the player thinks {sheet.known_mind.sanity}" * (sheet.known_mind != sheet.mind)
    return lines(
        dotted(f"**{sheet.gm_name}**", _health(sheet), sanity, told, _guns(sheet)),
        small(dotted(f"DEX {sheet.scores['DEX']}", listed_skills(sheet))),
    )
