"""A GM, a hero, a medic and two thugs, for tests of wounds, powers and hazards."""

from pulpbot.systems.crimefighters.people.character import Character
from tests.play import hero


def party(**dan):
    return (
        "gm> /gm claim\n"
        + hero(**dan)
        + hero("p2", "Vera", hit_points=15)
        + "p2> /character learn skill:Medical\ngm> /npc add name:Thug count:2\n"
    )


def sheet(game, name="Dan"):
    stored = [Character.model_validate_json(row[-1]) for row in game.state() if "character" in row]
    return next(character for character in stored if character.name == name)


def hurt(amount, track="lethal", who="Dan"):
    return f"gm> /hazard damage target:{who} amount:{amount} track:{track}\n"


def skip(amount, activity="normal"):
    return f"gm> /time pass amount:{amount} activity:{activity}\n"


def setting(field, value, who="Dan"):
    return f"gm> /gm set who:{who} field:{field} value:{value}\n"
