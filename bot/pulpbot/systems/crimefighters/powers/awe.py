"""Command, Confusion and Fear: the powers that work through Presence."""

from typing import Annotated, ClassVar

from pulpbot.core.account import deed, dice_for, does, read_by, tell, working
from pulpbot.core.chance import Chance
from pulpbot.core.messages import TABLE
from pulpbot.core.options import SCORE, WORDS, Takes
from pulpbot.core.revealing import reveal_button
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.combat.sightlines import has_map, line_on_map, need_line
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.fight.steps import Step
from pulpbot.systems.crimefighters.figures.basics import COMBAT
from pulpbot.systems.crimefighters.figures.body import POWERS
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.powers.using import SCENE, Modifier, PowerAction, announce
from pulpbot.systems.crimefighters.society.reactions import UsePresence
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, lines, listed
from pulpbot.words.units import YARD, parse_feet, show_feet
from pulpbot.world.ground.layout import ground, position
from pulpbot.world.options import ANYONE, SEVERAL, Who
from pulpbot.world.sheets import find_sheet, find_sheets


class UseCommand(UsePresence, PowerAction):
    power = "Command"

    who: Who = None
    target: Annotated[str | None, ANYONE, "Who gets the order"] = None
    willpower: Annotated[int | None, SCORE, "Theirs, if they have no sheet; 50 if left out"] = None
    threatened: Annotated[bool, "They are under threat"] = False
    criminal: Annotated[bool, "They are a crook"] = False
    danger: Annotated[bool, "There is danger about"] = False
    modifier: Modifier = 0

    def resolve(self, turn: Turn) -> None:
        user = self.user(turn)
        need_line(turn, user, find_sheet(turn, Character, self.target) if self.target else None)
        doubled = Chance("Presence doubled", 2 * user.score("presence"))
        self.impress(turn, user, self.power, doubled, POWERS.each[self.power].willpower)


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
    needs: ClassVar[str] = "in sight"

    targets: Annotated[str | None, SEVERAL, "Such as thugs; leave out anyone who knows you well"] = None
    others: Annotated[int, Takes(0, 20), "How many bystanders with no sheet"] = 0
    modifier: Modifier = 0

    def chance(self, user: Character) -> Chance:
        raise NotImplementedError

    def afflict(self, turn: Turn, user: Character, victim: Character | None) -> str:
        """Returns what the victim does."""
        raise NotImplementedError

    def reaches(self, turn: Turn, user: Character, victim: Character) -> bool:
        line = line_on_map(turn.game, user, victim)
        return line is None or ground(turn.game).sees(*line)

    def resolve(self, turn: Turn) -> None:
        user = self.user(turn)
        victims = self._victims(turn, user)
        chance = self.chance(user).plus("modifier", self.modifier)
        seen = [read_by(TABLE, deed(victim, victim)) for victim in victims if isinstance(victim, Character)]
        on = listed(filter(None, [*seen, counted(self.others, "bystander") * (self.others > 0)]))
        announce(turn, user, f"uses **{self.power}**{on and ' on '}{on}.", self.pay(turn, user))
        fates, faces = [], []
        for victim in victims:
            faces.append(dice_for(turn, in_secret=True).roll(100))
            sheet = victim if isinstance(victim, Character) else None
            fates.append(
                does(victim, self.afflict(turn, user, sheet) if faces[-1] <= chance.total else "is unmoved", ".")
            )
        reveal = reveal_button(read_by(TABLE, *fates) or "Nothing seems to happen.")
        tell(turn, *fates, working(None, lines(chance.rolled(*faces), self.reminder)), in_secret=True, reveal=reveal)

    def _victims(self, turn: Turn, user: Character) -> list[Character | str]:
        named = find_sheets(turn, Character, self.targets) if self.targets else []
        reached = [sheet for sheet in named if self.reaches(turn, user, sheet)]
        if named and not (reached or self.others):
            turn.object(f"None of them is {self.needs}. Get closer first.")
        able = reached or ([] if self.others else named)
        present = [sheet for sheet in able if not (sheet is user or sheet.down or sheet.is_away(turn.game))]
        victims: list[Character | str] = [*present, *(f"Bystander {number + 1}" for number in range(self.others))]
        if not victims:
            raise Refusal(
                "Name someone here and on their feet, as in `targets:thugs`, or count bystanders: `others:3`."
            )
        return victims


class UseConfusion(CrowdPower):
    power = "Confusion"
    fight_seconds = POWERS.each[power].seconds

    needs = f"in sight and within {POWERS.confusion_yards} yd"

    range: Annotated[str | None, WORDS, "To the farthest; a bare number is yards"] = None

    def reaches(self, turn: Turn, user: Character, victim: Character) -> bool:
        start, end = position(turn.game, user.id), position(turn.game, victim.id)
        if not (start and end) or (self.range and (turn.is_gm or not has_map(turn.game))):
            return True
        is_near = ground(turn.game).feet_between(start, end) <= POWERS.confusion_yards * YARD
        return is_near and super().reaches(turn, user, victim)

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
        others = [each for each in others if not victim or CrowdPower.reaches(self, turn, victim, each)]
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

    targets: Annotated[str | None, SEVERAL, "Onlookers who are strangers or have cause to fear you, such as thugs"] = (
        None
    )

    def chance(self, user: Character) -> Chance:
        presence, willpower = user.score("presence"), user.score("willpower")
        return Chance(f"Average of Presence {presence} and Willpower {willpower}:", (presence + willpower) // 2)

    def afflict(self, turn: Turn, user: Character, victim: Character | None) -> str:
        if victim:
            victim.effects.start("frightened", SCENE)
        _compel(turn, victim, Step(verb="flee"))
        return "**panics** and flees"
