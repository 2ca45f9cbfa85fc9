"""Command, Confusion and Fear: the powers that work through Presence."""

from dataclasses import dataclass
from typing import ClassVar

from pulpbot.core.chance import Chance
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.fight.steps import Step
from pulpbot.systems.crimefighters.figures.basics import COMBAT
from pulpbot.systems.crimefighters.figures.body import POWERS
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.rolls import tell_gm_first
from pulpbot.systems.crimefighters.powers.using import SCENE, PowerAction, announce
from pulpbot.systems.crimefighters.society.reactions import UsePresence
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, lines, listed, small
from pulpbot.words.units import YARD, parse_feet, show_feet
from pulpbot.world.sheets import find_sheets


class UseCommand(UsePresence, PowerAction):
    power = "Command"

    def resolve(self, turn: Turn) -> None:
        user = self.user(turn)
        doubled = Chance("Presence doubled", 2 * user.score("presence"))
        self.impress(turn, user, self.power, doubled, POWERS.each[self.power].willpower)


@dataclass(frozen=True)
class Victim:
    name: str
    sheet: Character | None = None

    @property
    def hidden(self) -> bool:
        return self.sheet is not None and self.sheet.hidden


def _compel(turn: Turn, victim: Character | None, step: Step) -> None:
    """In a fight it takes the place of an NPC's orders. A hero is left to his player."""
    for fight in turn.game.all(Fight):
        if victim and victim.is_npc and not victim.hindrance(turn.game):
            fight.enlist(victim).compelled = [step]


def _attack_on(attacker: Character | None, target: Character) -> Step:
    carried = attacker.weapons[0] if attacker and attacker.weapons else None
    if carried and carried.weapon.is_gun:
        return Step(verb="fire", weapon=carried.name, shots=carried.weapon.rate, target=target.id)
    return Step(verb="strike", weapon=carried.name if carried else "", target=target.id, closes=True)


class CrowdPower(PowerAction):
    """Paid for once, and rolled for each victim."""

    fight_doing = "concentrating"
    # For the GM, under the results.
    reminder: ClassVar[str] = ""

    targets: str | None = None
    # Victims with no sheet.
    others: int = 0
    modifier: int = 0

    def chance(self, user: Character) -> Chance:
        raise NotImplementedError

    def afflict(self, turn: Turn, user: Character, victim: Character | None) -> str:
        """Returns what the victim does."""
        raise NotImplementedError

    def resolve(self, turn: Turn) -> None:
        user = self.user(turn)
        victims = self._victims(turn, user)
        chance = self.chance(user).plus("modifier", self.modifier)
        seen = [victim.name for victim in victims if victim.sheet and not victim.hidden]
        on = listed(filter(None, [*seen, counted(self.others, "bystander") * (self.others > 0)]))
        announce(turn, user, f"{user} uses **{self.power}**{on and ' on '}{on}.", self.pay(turn, user))
        report, revealed, faces = [], [], []
        for victim in victims:
            face = turn.gm_or_open_dice.roll(100)
            fate = self.afflict(turn, user, victim.sheet) if face <= chance.total else "is unmoved"
            report.append(f"{victim.sheet.gm_name if victim.sheet else victim.name} {fate}.")
            faces.append(str(face))
            revealed.append(f"{victim.name} {fate}." * (not victim.hidden))
        working = lines(small(f"{chance.working} · rolled {', '.join(faces)}"), small(self.reminder))
        tell_gm_first(turn, lines(*report), working, lines(*revealed) or "Nothing seems to happen.")

    def _victims(self, turn: Turn, user: Character) -> list[Victim]:
        named = find_sheets(turn, Character, self.targets) if self.targets else []
        present = [sheet for sheet in named if not (sheet.down or sheet.is_away(turn.game))]
        victims = [Victim(str(sheet), sheet) for sheet in present if sheet is not user]
        victims += [Victim(f"Bystander {number}") for number in range(1, self.others + 1)]
        if not victims:
            raise Refusal(
                "Name someone here and on their feet, as in `targets:thugs`, or count bystanders: `others:3`."
            )
        return victims


class UseConfusion(CrowdPower):
    power = "Confusion"
    fight_seconds = POWERS.each[power].seconds

    range: str | None = None

    def chance(self, user: Character) -> Chance:
        return Chance("Presence", user.score("presence"))

    def resolve(self, turn: Turn) -> None:
        feet = parse_feet(self.range, "yd") if self.range else 0
        if feet > POWERS.confusion_yards * YARD:
            turn.object(f"Confusion reaches {POWERS.confusion_yards} yd, not {show_feet(feet)}.")
        super().resolve(turn)

    def afflict(self, turn: Turn, user: Character, victim: Character | None) -> str:
        if victim:
            victim.effects.start("confused", SCENE)
        muddle = POWERS.confusion.at(turn.gm_or_open_dice.roll(20))
        standing = [each for each in turn.game.all(Character) if each.in_play and not (each.down or each.hidden)]
        others = [each for each in standing if each not in (user, victim) and not each.is_away(turn.game)]
        if muddle.attacks and others:
            chosen = others[turn.gm_or_open_dice.roll(len(others)) - 1] if len(others) > 1 else others[0]
            _compel(turn, victim, _attack_on(victim, chosen))
            return f"is **confused** and attacks {chosen}"
        _compel(turn, victim, Step(verb="run", way="back") if muddle.does == "retreats" else Step(verb="wait"))
        return f"is **confused** and {muddle.does}"


class UseFear(CrowdPower):
    power = "Fear"
    reminder = f"Anyone who panics and is cornered cowers, or fights at {COMBAT.frightened}."
    needs_calm = True
    fight_seconds = POWERS.each[power].seconds

    def chance(self, user: Character) -> Chance:
        presence, willpower = user.score("presence"), user.score("willpower")
        return Chance(f"Average of Presence {presence} and Willpower {willpower}:", (presence + willpower) // 2)

    def afflict(self, turn: Turn, user: Character, victim: Character | None) -> str:
        if victim:
            victim.effects.start("frightened", SCENE)
        _compel(turn, victim, Step(verb="flee"))
        return "**panics** and flees"
