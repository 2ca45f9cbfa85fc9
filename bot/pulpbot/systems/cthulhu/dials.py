"""What `/gm set` can change on a Call of Cthulhu sheet."""

from functools import partial
from operator import setitem
from typing import get_args

from pulpbot.game.dials import Dial, dial
from pulpbot.systems.cthulhu.person import Insanity, Person, field_name
from pulpbot.systems.cthulhu.tables import BODY, CORE


def investigator_dials(sheet: Person) -> list[Dial]:
    def set_mind(attribute: str, value: object) -> None:
        setattr(sheet.mind, attribute, value)
        setattr(sheet.known_mind, attribute, value)
        if attribute == "sanity":
            # A loss that the GM has overruled must not count towards the hour's fifth.
            sheet.mind.losses = sheet.known_mind.losses = []

    return [
        *_body_dials(sheet),
        Dial("sanity", sheet.mind.sanity, partial(set_mind, "sanity"), high=sheet.mind.most_sanity, aliases=["san"]),
        Dial("insanity", sheet.mind.insanity, partial(set_mind, "insanity"), choices=get_args(Insanity)),
        Dial(
            "magic_points",
            sheet.magic_points,
            lambda left: setattr(sheet, "magic_spent", sheet.scores["POW"] - left),
            aliases=["mp"],
        ),
        *([dial(sheet, "ammo", high=sheet.gun.rounds, aliases=["rounds", "ammunition"])] if sheet.gun else []),
        *(
            Dial(
                each.name.lower(),
                sheet.scores[each.name],
                partial(setitem, sheet.scores, each.name),
                low=1,
                aliases=[each.long],
            )
            for each in CORE.characteristics
        ),
        Dial(
            "skill_points",
            sheet.points_left,
            lambda left: setitem(sheet.points_spent, "", sheet.points_spent.get("", 0) + sheet.points_left - left),
            high=9999,
        ),
        *(dial(sheet, name) for name in ["occupation", "ethnicity", *["true_name"] * sheet.is_npc]),
        *(
            Dial(field_name(name), sheet.skill(name), partial(sheet.set_skill, name))
            for name in sheet.skill_names.things
        ),
        *_location_dials(sheet),
    ]


def _body_dials(sheet: Person) -> list[Dial]:
    return [
        Dial(
            "hit_points_left",
            sheet.hit_points_left,
            lambda left: setattr(sheet, "damage", sheet.hit_points - left),
            low=min(0, sheet.hit_points_left),
            high=sheet.hit_points,
            aliases=["hp left", "current hp"],
        ),
        Dial(
            "hit_points", sheet.hit_points, partial(setattr, sheet, "given_hit_points"), low=1, aliases=["hp", "max hp"]
        ),
        dial(sheet, "armour", aliases=["armor"]),
        dial(sheet, "knocked_out", aliases=["unconscious"]),
        dial(sheet, "dead"),
    ]


def _location_dials(sheet: Person) -> list[Dial]:
    found = []
    for place in BODY.locations.rows:
        name = place.name
        found += [
            Dial(field_name(f"{name} wounds"), sheet.wounds.get(name, 0), partial(setitem, sheet.wounds, name)),
            Dial(
                field_name(f"{name} capacity"),
                sheet.capacity(place),
                partial(setitem, sheet.given_capacities, name),
                low=1,
            ),
        ]
    return found
