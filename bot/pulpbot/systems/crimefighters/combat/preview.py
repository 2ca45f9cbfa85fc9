"""The odds of a shot, without firing it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pulpbot.core.chance import Chance
from pulpbot.core.turn import Turn
from pulpbot.dice import DiceError, parse
from pulpbot.dice.odds import odds_of
from pulpbot.dice.odds.plans import Budget
from pulpbot.dice.odds.text import percent
from pulpbot.systems.crimefighters.combat.aim import Conditions, before_defence, shot_chance
from pulpbot.systems.crimefighters.combat.aimed_action import Accuracy, Target
from pulpbot.systems.crimefighters.combat.attacks import luck_shift
from pulpbot.systems.crimefighters.combat.shooting import Shoot
from pulpbot.systems.crimefighters.combat.weapons import check_fires
from pulpbot.systems.crimefighters.figures.basics import COMBAT, Weapon
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import counted, dotted, lines, small

# This runs inside the command's transaction, so a house weapon's vast damage roll must not hold the game up.
_MOST_STEPS = 200_000


@dataclass(frozen=True)
class Burst:
    """Shots in a row. One d100 decides each, so a face that jams cannot also hit, and a jam ends the burst."""

    hits: Sequence[float]
    jam: float

    @property
    def any_hit(self) -> float:
        chance = 0.0
        for hit in reversed(self.hits):
            chance = hit + (1 - hit - self.jam) * chance
        return chance

    @property
    def any_jam(self) -> float:
        return 1 - (1 - self.jam) ** len(self.hits)

    @property
    def mean_hits(self) -> float:
        return sum(hit * (1 - self.jam) ** earlier for earlier, hit in enumerate(self.hits))


def burst_of(gun: Weapon, chances: Sequence[Chance], luck: int = 0) -> Burst:
    clean_faces = min(100, gun.jams_from - 1)
    hits = [max(0, min(chance.total + luck, clean_faces)) / 100 for chance in chances]
    return Burst(hits, (100 - clean_faces) / 100)


def _bullet_damage(gun: Weapon) -> dict[int, float]:
    """The chance of each amount, with where the bullet lands."""
    odds = odds_of(parse(gun.damage), _MOST_STEPS)
    extras = Counter(COMBAT.locations.at(face).bullet for face in range(1, 101))
    chances: dict[int, float] = defaultdict(float)
    all_ways = odds.all_ways * extras.total()
    for rolled, ways in odds.ways.items():
        for extra, faces in extras.items():
            chances[max(0, rolled + extra)] += ways * faces / all_ways
    return chances


def chance_to_drop(burst: Burst, gun: Weapon, target: Character) -> float:
    """By taking the last hit point, or by the shock of a wound of half their hit points."""
    damage, budget = _bullet_damage(gun), Budget(_MOST_STEPS)
    shock = COMBAT.incapacitation_chance / 100
    # Still standing with the gun working, by the damage taken so far.
    standing, dropped = {0: 1.0}, 0.0
    for hit in filter(None, burst.hits):
        budget.spend(len(standing) * len(damage) * 3)
        after = defaultdict(float, {taken: chance * (1 - hit - burst.jam) for taken, chance in standing.items()})
        for taken, chance in standing.items():
            for amount, share in damage.items():
                spent = amount > 0 and taken + amount >= target.hit_points_left
                falls = 1 if spent else shock * (2 * amount >= target.hit_points)
                dropped += chance * hit * share * falls
                if not spent:
                    after[taken + amount] += chance * hit * share * (1 - falls)
        standing = after
    return dropped


class PreviewShot(Shoot):
    target: Annotated[Target, "A GM also sees the chance to drop them"] = None
    accuracy: Annotated[Accuracy, "Aim with this Accuracy and no sheet"] = None

    def resolve(self, turn: Turn) -> None:
        shooter = self.shooter(turn)[0]
        given = self.given_or_imposed(turn, shooter, self.aimed_at(turn, shooter))
        self.preview(turn, Conditions.model_validate(given))

    def preview(self, turn: Turn, conditions: Conditions) -> None:
        shooter, carried = self.shooter(turn)
        target = self.aimed_at(turn, shooter)
        check_fires(carried)
        if target and target.effects.invisible and not (turn.is_gm or (shooter and shooter.sees_invisible)):
            raise Refusal(f"{target} is nowhere to be seen. For a blind shot's odds: `/aim concealment:darkness`.")
        gun, conditions = carried.weapon, conditions.between(shooter, target)
        chances = [shot_chance(shooter, gun, conditions, earlier) for earlier in range(min(self.shots, carried.rounds))]
        # A player's odds are always those before luck and an animal's defence.
        chances = chances if turn.is_gm else [before_defence(chance) for chance in chances]
        luck = luck_shift(turn.game, shooter) if turn.is_gm else None
        burst, several = burst_of(gun, chances, luck or 0), len(chances) > 1
        footnote = dotted(
            f"{carried}, not fired",
            "before the animal's defence" * (conditions.defence is not None and not turn.is_gm),
            f"{gun.jams_from} and up jams" * (burst.jam > 0),
            f"only {counted(carried.rounds, 'round')} loaded" * (carried.rounds < self.shots),
        )
        odds = f"**{percent(burst.any_hit)}** to hit{' at least once' * several} · {percent(burst.any_jam)} to jam"
        drop = _drop(burst, gun, target) if target and turn.is_gm else ""
        working = chances[0].working + (f", luck {luck:+} = {chances[0].total + luck}%" if luck else "")
        turn.show(lines(odds, drop, working, _several(burst) if several else "", small(footnote)))


def _several(burst: Burst) -> str:
    each = f"{len(burst.hits)} shots, {COMBAT.missile.per_successive_shot} for each after the first"
    return f"{each}: **{burst.mean_hits:.1f}** hits on average"


def _drop(burst: Burst, gun: Weapon, target: Character) -> str:
    if target.down:
        return f"{target.gm_name} is already down."
    try:
        return f"**{percent(chance_to_drop(burst, gun, target))}** to drop {target.gm_name}"
    except DiceError:
        return "I cannot work out the chance of a drop for this gun's damage."
