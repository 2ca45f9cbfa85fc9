"""A turn under the house rules: each gun's actions, spread evenly down from final DEX."""

from fractions import Fraction

from pulpbot.game.action import Action
from pulpbot.game.state import Game
from pulpbot.game.turn import Turn
from pulpbot.systems.cthulhu.account import Account
from pulpbot.systems.cthulhu.acting import need_sheet
from pulpbot.systems.cthulhu.declarations import Declaration, Declarer, Moment, order_idle_npcs
from pulpbot.systems.cthulhu.firearms.aim import Aim, lacks, take_aim
from pulpbot.systems.cthulhu.firearms.shooting import fire
from pulpbot.systems.cthulhu.firearms.tables import RangeBand
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.rounds import play_round, show_order

_DECLARE = "/firearms declare target:Cultist gun:Colt Government"


class FirearmsDeclaration(Declaration):
    kind = "firearms declaration"

    aim: Aim = Aim()
    dex: int | None = None
    dex_modifier: int = 0

    def moments(self, game: Game, actor: Investigator) -> list[Moment]:
        gun = self.aim.gun_of(game, actor)
        final_dex = max(1, (self.dex or actor.scores["DEX"]) + (gun.dex_bonus or 0) + self.dex_modifier)
        actions = gun.actions or 1
        return [Moment(False, Fraction(final_dex * left, actions)) for left in range(actions, 0, -1)]

    def act(self, account: Account, actor: Investigator, number: int, targets: list[Investigator]) -> bool:
        return fire(account, self.aim, actor, number, targets[0] if targets else None)

    def deed(self) -> str:
        return "fire rapidly" if self.aim.is_rapid else "fire"

    def carry_over(self) -> bool:
        self.aim = self.aim.model_copy(update={"aimed": False})
        return True


class DeclareFirearms(Declarer, Aim):
    dex: int | None = None
    dex_modifier: int = 0

    def resolve(self, turn: Turn) -> None:
        self.declare(turn, self.target, lambda actor: self.plan(turn, actor))

    def plan(self, turn: Turn, actor: Investigator) -> FirearmsDeclaration:
        if self.dex is None:
            need_sheet(turn, actor, "dex:14 skill:60")
        gun = take_aim(turn, self, actor)
        if gun.actions is None:
            raise lacks(gun, "actions", 2)
        if gun.name and gun.dex_bonus is None:
            raise lacks(gun, "dex_bonus", 0)
        return FirearmsDeclaration(aim=Aim.model_validate(dict(self)), dex=self.dex, dex_modifier=self.dex_modifier)


class ShowFirearmsOrder(Action):
    def resolve(self, turn: Turn) -> None:
        show_order(turn, FirearmsDeclaration, _DECLARE)


class PlayFirearmsTurn(Action):
    # For armed NPCs who have not declared.
    target: str | None = None
    range: RangeBand = "short"

    def resolve(self, turn: Turn) -> None:
        if turn.has_gm:
            turn.need_gm_seat()
        plain_fire = DeclareFirearms(range=self.range)
        order_idle_npcs(turn, self.target, lambda npc: plain_fire.plan(turn, npc) if npc.house_gun else None)
        play_round(turn, FirearmsDeclaration, _DECLARE)
