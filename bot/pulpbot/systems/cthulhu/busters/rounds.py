"""A Cthulhubusters round: prepared shots, then everyone by DEX."""

from fractions import Fraction
from typing import Annotated

from pulpbot.core.account import Account
from pulpbot.core.action import Action
from pulpbot.core.options import WORDS
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.cthulhu.acting import is_stand_in, need_sheet
from pulpbot.systems.cthulhu.busters.aim import Aim, take_aim
from pulpbot.systems.cthulhu.busters.guns import UP_TO_TEN, gun_to_reload, hands_for
from pulpbot.systems.cthulhu.busters.shooting import ammo_left, fire
from pulpbot.systems.cthulhu.busters.tables import COMBAT, RangeBand, Readiness
from pulpbot.systems.cthulhu.declarations import Declaration, DeclareGunfire, Moment, Shot, find_targets
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.order import PartOfRound, ShowOrder, Step
from pulpbot.systems.cthulhu.rounds import PlayRound
from pulpbot.words.names import split_list, words
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, escape, listed, one_line
from pulpbot.world.options import SEVERAL

_FIRST_ROUND_ONLY = ("drawing", "turning", "aimed")
_RELOAD = {"reload", "reloads", "reloading", "load", "loads", "loading"}
_OWN_GUN = {"i", "then", "up", "my", "his", "her", "their", "the", "gun", "weapon", "pistol", "tommy", "again"}


def _is_reloading(doing: str, actor: Investigator) -> bool:
    """`duck and reload my revolver`, but not `cover Ada while she reloads`."""
    filler = _OWN_GUN | set(words(actor.gun.name if actor.gun else ""))
    return any((said := set(words(clause)) - filler) and said <= _RELOAD for clause in split_list(doing))


class BustersDeclaration(PartOfRound):
    kind = "busters declaration"
    declare_with = "/busters declare target:Cultist"
    heading = "Gunfight round"

    aim: Aim = Aim()
    ready: Readiness = "ready"
    dex: int | None = None
    # Anything but shooting.
    doing: str = ""

    def shots(self, actor: Investigator) -> int:
        """As many as the gun and its readiness allow, unless a number was given."""
        most = actor.gun.shots if actor.gun else 1
        return self.aim.shots or (most if self.aim.is_wild else min(most, COMBAT.aimed_shots[self.ready]))

    def play(self) -> Action:
        return PlayBustersRound()

    def moments(self, game: Game, actor: Investigator) -> list[Moment]:
        dex = Fraction(self.dex or actor.scores["DEX"])
        if self.doing:
            return [Moment(False, dex)]
        if self.ready == "holstered":
            slots = [Moment(False, dex - COMBAT.drawing_delay)]
        elif self.aim.is_wild:
            slots = [Moment(False, dex)]
        else:
            slots = [Moment(True, dex)] * (self.ready == "prepared") + [Moment(False, dex), Moment(False, dex / 2)]
        return [slots[min(number, len(slots) - 1)] for number in range(self.shots(actor))]

    def hands(self, game: Game, actor: Investigator) -> int:
        return int(_is_reloading(self.doing, actor)) if self.doing else hands_for(actor)

    def act(self, turn: Turn, shot: Shot) -> Account:
        actor = shot.actor
        if self.doing:
            if actor.gun and _is_reloading(self.doing, actor):
                actor.ammo = actor.gun.rounds
            yield shot.told(f"acts: {escape(self.doing)}", is_felt=False)
        elif actor.gun and actor.ammo < self.aim.rounds_a_shot:
            yield shot.stopped("needs to reload: `/busters reload`.")
        else:
            yield from fire(turn, self.aim, shot)

    def deed(self) -> str:
        if self.doing:
            return f"act: {escape(self.doing)}"
        return f"{'draw and ' * (self.ready == 'holstered')}fire{self.aim.burst_name}{' wild' * self.aim.is_wild}"

    def summary(self, game: Game, actor: Investigator) -> str:
        is_only_told = bool(self.doing) and not _is_reloading(self.doing, actor)
        return super().summary(game, actor) + " · told, not rolled" * is_only_told

    def carry_over(self) -> bool:
        lasting = [each.name for each in self.aim.situations if each.name not in _FIRST_ROUND_ONLY]
        self.aim = self.aim.model_copy(update={"situation": ", ".join(lasting)})
        if self.ready == "holstered":
            self.ready = "ready"
        return not self.doing


class DeclareBusters(DeclareGunfire, Aim):
    target: Annotated[str | None, SEVERAL, "One, or several: one to a shot, or all in a burst"] = None
    shots: Annotated[int | None, UP_TO_TEN, "As many as your gun allows if left out"] = None
    wild: Annotated[bool, "Every shot at once: -30, and recoil doubled"] = False
    ready: Annotated[Readiness, "Prepared is already aimed, and fires before all else; ready if left out"] = "ready"
    doing: Annotated[str, WORDS, "Anything but shooting, such as run for the door"] = ""

    def plan(self, turn: Turn, actor: Investigator) -> BustersDeclaration:
        if self.dex is None:
            need_sheet(turn, actor, "dex:13 skill:50")
        if doing := one_line(self.doing):
            return self._deed(turn, actor, doing)
        drawing = self.ready == "holstered" or self.has("drawing")
        ready = "holstered" if drawing else self.ready
        typed = Aim.model_validate(dict(self) | {"situation": self.situation + ", drawing" * drawing})
        aim = take_aim(turn, typed, actor, len(find_targets(turn, self.target)))
        if actor.gun is None and (aim.skill, aim.recoil, aim.damage) == (None, None, None):
            turn.object(
                f"{escape(actor.name)} has no gun. Add `gun:.38 revolver` to take one, or type `damage:1d10`. "
                "For anything but shooting, use `doing`."
            )
        if (aim.shots or 1) > (most := COMBAT.aimed_shots[ready]) and not aim.is_wild:
            turn.object(
                f"A {ready} gun fires {counted(most, 'aimed shot')} a round. Try `shots:{most}` or `wild:true`."
            )
        return BustersDeclaration(aim=aim, ready=ready, dex=self.dex)

    def _deed(self, turn: Turn, actor: Investigator, doing: str) -> BustersDeclaration:
        unused = self.model_dump(include=set(Aim.model_fields) - {"target"}, exclude_defaults=True)
        if unused:
            options = listed(f"`{option}`" for option in unused)
            raise Refusal(f"`doing` fires no shot, so it has no use for {options}. Leave out one or the other.")
        if _is_reloading(doing, actor) and not is_stand_in(actor):
            gun_to_reload(turn, actor)
        return BustersDeclaration(dex=self.dex, doing=doing)


class ShowBustersOrder(ShowOrder):
    declaration = BustersDeclaration


class PlayBustersRound(PlayRound):
    declaration = BustersDeclaration

    range: Annotated[RangeBand, "For those NPCs; short if left out"] = "short"

    def is_armed(self, npc: Investigator) -> bool:
        return npc.gun is not None

    def plain_fire(self, turn: Turn, npc: Investigator) -> Declaration:
        return BustersDeclaration(aim=Aim(range=self.range))

    def sum_up(self, game: Game, steps: list[Step]) -> Account:
        busy = [step for step in steps if step.number == 0 and not step.actor.down]
        return ammo_left([step.actor for step in busy if step.declaration.hands(game, step.actor)])
