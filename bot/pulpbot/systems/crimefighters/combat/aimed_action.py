"""The options that shots, blows and throws have in common."""

from typing import Annotated

from pulpbot.core.activity import on_the_clock
from pulpbot.core.options import MODIFIER, WORDS, Takes
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.combat.aim import Conditions, Given, imposed_conditions
from pulpbot.systems.crimefighters.combat.sightlines import line_on_map, need_line, overruled, ruling
from pulpbot.systems.crimefighters.figures.basics import Concealment, Cover, Hand
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import escape
from pulpbot.words.units import parse_feet
from pulpbot.world.ground.layout import ground, need_entrance
from pulpbot.world.options import ANYONE
from pulpbot.world.sheets import find_sheet

Target = Annotated[str | None, ANYONE]
Accuracy = Annotated[int | None, Takes(0, 200)]


class AimedAction(CharacterAction):
    """None is an option that was left out."""

    target: Annotated[Target, "Who takes the wounds"] = None
    range: Annotated[str | None, WORDS, "In yards, or write 30ft"] = None
    cover: Annotated[Cover | None, "How much of the target is behind cover, in percent"] = None
    concealment: Annotated[Concealment | None, "What hides the target"] = None
    moving: Annotated[bool | None, "You are moving"] = None
    target_moving: Annotated[bool | None, "The target is moving"] = None
    prone: Annotated[bool | None, "You are prone and steadied"] = None
    scope: Annotated[int | None, Takes(0, 20), "The scope's power"] = None
    hand: Annotated[Hand | None, "Your usual hand if left out"] = None
    accuracy: Annotated[Accuracy, "Shoot with this Accuracy and no sheet"] = None
    modifier: Annotated[int | None, MODIFIER, "Anything else that shifts the chance"] = None

    def given(self) -> Given:
        given = {name: value for name, value in self if value is not None and name in Conditions.model_fields}
        return given | ({"feet": parse_feet(self.range, "yd")} if self.range else {})

    def heeded(self, turn: Turn, attacker: Character | None, target: Character | None) -> Given:
        """What was typed, less a player's range and cover where a map rules."""
        is_ruled = turn.has_gm and not turn.is_gm and line_on_map(turn.game, attacker, target)
        return {name: value for name, value in self.given().items() if not (is_ruled and name in ("feet", "cover"))}

    def unheeded(self, turn: Turn, attacker: Character | None, target: Character | None) -> str:
        is_ruled = self.heeded(turn, attacker, target) != self.given()
        return "The map gives range and cover, so I left yours out. The GM can rule otherwise." * is_ruled

    def given_or_imposed(self, turn: Turn, attacker: Character | None, target: Character | None) -> Given:
        """Outside a fight."""
        if imposed := imposed_conditions(turn.game, attacker, target) if target else {}:
            return imposed | self.given()
        if not (line := line_on_map(turn.game, attacker, target)):
            return self.given()
        need_line(turn, attacker, target)
        turn.show(self.unheeded(turn, attacker, target))
        return overruled(ruling(ground(turn.game), *line), self.heeded(turn, attacker, target))

    def conditions(self) -> Conditions:
        return Conditions.model_validate(self.given())

    def aimed_at(self, turn: Turn, attacker: Character | None) -> Character | None:
        target = find_sheet(turn, Character, self.target) if self.target else None
        if target and not turn.is_gm:
            need_entrance(turn.game)
        if attacker and target is attacker:
            turn.object(f"{escape(attacker.name)} is the one attacking. Name someone else as `target`.")
        if target and not (on_the_clock(turn.game) or imposed_conditions(turn.game, attacker, target)):
            target.need_present(turn)
        return target

    def is_sheetless(self, turn: Turn) -> bool:
        """In a fight, a player who aims at someone does it as their hero, on the clock."""
        aims_as_hero = bool(self.target and not turn.is_gm and self.has_actor(turn) and on_the_clock(turn.game))
        return self.accuracy is not None and self.who is None and not aims_as_hero

    def attacker(self, turn: Turn, sheetless: str) -> Character | None:
        """None when a typed score stands in for a sheet; `sheetless` shows how to type one."""
        if self.is_sheetless(turn):
            if self.target and not turn.is_gm and self.has_actor(turn):
                self.able_actor(turn)
            return None
        try:
            attacker = self.actor(turn)
        except Refusal as refusal:
            if self.has_actor(turn):
                raise
            raise Refusal(f"{refusal} Or go without a sheet: `{sheetless}`.") from None
        attacker.need_able(turn, despite=("fled",) * bool(imposed_conditions(turn.game, attacker, None)))
        return attacker
