"""The five guns of the examples, and the figures that a GM adds."""

from collections.abc import Sequence

from pulpbot.game.action import Action
from pulpbot.game.names import Names
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import known_sheets
from pulpbot.game.state import Entity, Game, Stored
from pulpbot.game.text import clean_name, counted, dotted, escape, lines, listed, small
from pulpbot.game.turn import Asker, Turn
from pulpbot.systems.cthulhu.acting import InvestigatorAction, announce
from pulpbot.systems.cthulhu.amounts import read_amount
from pulpbot.systems.cthulhu.firearms.factors import read_factor
from pulpbot.systems.cthulhu.firearms.tables import SHOOTING, GunSkill, HouseGun
from pulpbot.systems.cthulhu.investigator import Investigator

MOST_GUNS = 100
NO_GUN = HouseGun(name="")


class GunRack(Entity):
    kind = "gun rack"

    entered: dict[str, HouseGun] = {}


def all_guns(game: Game) -> dict[str, HouseGun]:
    return {gun.name: gun for gun in SHOOTING.guns} | game.one(GunRack).entered


def gun_names(asker: Asker) -> Names[HouseGun]:
    """A gun of the GM's making is secret until an investigator carries it."""
    carried = [sheet.house_gun for sheet in known_sheets(asker, Investigator) if not sheet.is_npc]
    public = {*carried, *(gun.name for gun in SHOOTING.guns)}
    guns: Sequence[HouseGun] = [
        gun for gun in all_guns(asker.game).values() if asker.is_gm or not asker.has_gm or gun.name in public
    ]
    return Names(guns, lambda gun: [gun.name, *gun.also])


def figures(gun: HouseGun) -> str:
    shown = {
        "gun bonus": gun.gun_bonus is not None and f"gun bonus {gun.gun_bonus:+}",
        "DEX bonus": gun.dex_bonus is not None and f"DEX {gun.dex_bonus:+}",
        "actions": gun.actions is not None and counted(gun.actions, "action"),
        "rapid fire": gun.rapid_penalty is not None and f"rapid fire -{gun.rapid_penalty}",
        "damage": gun.damage,
        "armour factor": gun.armour_factor is not None and f"armour × {gun.armour_factor}",
    }
    missing = listed((name for name, text in shown.items() if not text), "or")
    known = [text for text in shown.values() if text]
    return dotted(gun.skill, *known, "revolver" * gun.revolver, missing and f"no figure for {missing}")


class TypedFigures(Stored):
    """A gun's figures as options, which take the place of its own."""

    gun_bonus: int | None = None
    dex_bonus: int | None = None
    actions: int | None = None
    rapid_penalty: int | None = None
    damage: str | None = None
    armour_factor: str | None = None

    def applied_to(self, gun: HouseGun) -> HouseGun:
        given = {
            "gun_bonus": self.gun_bonus,
            "dex_bonus": self.dex_bonus,
            "actions": self.actions,
            "rapid_penalty": self.rapid_penalty and abs(self.rapid_penalty),
            "damage": self.damage and read_amount(self.damage, "damage"),
            "armour_factor": self.armour_factor and read_factor(self.armour_factor, "armour_factor"),
        }
        return gun.model_copy(update={name: value for name, value in given.items() if value is not None})


class EnterGun(Action, TypedFigures):
    gun: str
    skill: GunSkill | None = None
    revolver: bool | None = None

    def resolve(self, turn: Turn) -> None:
        if turn.has_gm:
            turn.need_gm_seat()
        names, rack = gun_names(turn), turn.game.one(GunRack)
        before = names.pick(self.gun, "gun") if names.matches(self.gun) else HouseGun(name=clean_name(self.gun))
        gun = self.applied_to(before).model_copy(
            update=self.model_dump(include={"skill", "revolver"}, exclude_none=True)
        )
        if gun != before:
            rack.entered[gun.name] = gun
        elif gun not in names.things:
            raise Refusal(
                "That is a new gun, so give it some figures, as in `gun:Luger damage:2d6 actions:2 dex_bonus:6`."
            )
        if len(rack.entered) > MOST_GUNS:
            raise Refusal(f"A game holds at most {MOST_GUNS} guns. Change one that it has.")
        turn.show(lines(f"**{escape(gun.name)}**", figures(gun)))


class EquipHouseGun(InvestigatorAction):
    gun: str

    def resolve(self, turn: Turn) -> None:
        gun = gun_names(turn).pick(self.gun, "gun")
        sheets = self.sheets(turn)
        for sheet in sheets:
            sheet.house_gun = gun.name
        carries = lines(f"carries the **{escape(gun.name)}**.", small(figures(gun)))
        announce(turn, [(sheet, lines(carries, small(_still_needed(sheet, gun)))) for sheet in sheets])


def _still_needed(sheet: Investigator, gun: HouseGun) -> str:
    """Better said now than found out in the first fight."""
    untrained = f"It uses {gun.skill}, still {sheet.skill(gun.skill)}%. Raise it with `/coc skills`."
    harmless = "It does no damage until the GM enters a figure with `/firearms gun`."
    return " ".join(filter(None, [untrained * (gun.skill not in sheet.skills), harmless * (gun.damage is None)]))
