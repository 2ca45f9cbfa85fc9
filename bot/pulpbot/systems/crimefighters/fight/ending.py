"""Closing a fight: who is down, captured or bleeding, and the record kept for experience."""

from pulpbot.game.action import GMAction
from pulpbot.game.messages import GM, TABLE, Card
from pulpbot.game.sheets import find_sheets
from pulpbot.game.text import lines, listed, small
from pulpbot.game.turn import Turn
from pulpbot.game.units import show_seconds
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.combat.telling import short_name
from pulpbot.systems.crimefighters.explosives.fuses import Fuse
from pulpbot.systems.crimefighters.fight.state import Fighter, current_fight
from pulpbot.systems.crimefighters.fight_record import Fate, FightRecord, Foe
from pulpbot.systems.crimefighters.sheets.sheet import health


def _fate(character: Character, captured: bool) -> Fate:
    if character.wounds.dead:
        return "killed"
    return "captured" if captured or character.down else "escaped"


def _gave_in(character: Character, fighter: Fighter) -> bool:
    return fighter.absent == "surrendered" or character.held_by is not None


class EndFight(GMAction):
    # Anyone taken who is not already down, held or surrendered.
    captured: str | None = None

    def resolve(self, turn: Turn) -> None:
        game, fight = turn.game, current_fight(turn.game)
        cast = [(character, fighter) for character, fighter in fight.cast(game) if fighter.absent != "out"]
        captured = {each.id for each in find_sheets(turn, Character, self.captured)} if self.captured else set()
        captured |= {character.id for character, fighter in cast if _gave_in(character, fighter)}
        heroes = [character for character, _ in cast if not character.is_npc]
        foes = [
            Foe(
                character_id=character.id,
                name=character.name,
                hit_points=character.hit_points,
                fate=_fate(character, character.id in captured),
                overcome_by=fighter.overcome_by,
            )
            for character, fighter in cast
            if character.is_npc and fighter.side != "heroes" and not character.hidden
        ]
        game.add(FightRecord(heroes=[hero.id for hero in heroes], foes=foes))
        game.remove(fight)
        for character, _ in cast:
            character.held_by = None
            for carried in character.weapons:
                carried.drawn = False
        lasted = f" after {show_seconds(fight.second)}" * bool(fight.second)
        turn.tell(TABLE, Card(title=f"The fight is over{lasted}", text=_summary(turn, cast, captured)))
        hurt = [f"{short_name(each)}: {health(each)}" for each, _ in cast if each.is_private and each.wounds.total]
        is_first = len(game.all(FightRecord)) == 1
        turn.tell(GM, lines(*hurt, small("It counts towards `/xp award`.") * is_first))


def _summary(turn: Turn, cast: list[tuple[Character, Fighter]], captured: set[int]) -> str:
    """Whether an NPC still bleeds would tell the dead from the unconscious, so that is left to the GM."""
    seen = [(character, fighter) for character, fighter in cast if not character.hidden]
    groups = {
        "Down": [each for each, _ in seen if each.down and each.is_private],
        "Captured": [each for each, _ in seen if each.id in captured and not each.down],
        "Got away": [each for each, fighter in seen if fighter.absent == "fled" and each.id not in captured],
    }
    hurt = [hero for hero, _ in seen if (hero.wounds.total or hero.down) and not hero.is_private]
    return (
        lines(
            *(f"**{name}:** {listed(members)}" for name, members in groups.items() if members),
            *(f"{hero}: {health(hero)}" for hero in hurt),
            *(f"Still burning: {fuse.name} {fuse.whereabouts(turn.game)}" for fuse in turn.game.all(Fuse) if fuse.seen),
            small("`/heal treat` stops bleeding.") * any(hero.wounds.bleeding for hero in hurt),
        )
        or "Nobody is the worse for it."
    )
