"""Attacks in words. The table's version is built from `Witnessed`, which holds only what the table may know."""

from collections.abc import Sequence
from dataclasses import dataclass

from pulpbot.game.chance import Chance
from pulpbot.game.messages import GM, TABLE, Button
from pulpbot.game.text import dotted, lines, listed, small
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.attacks import Attempt, Damage, ToHit
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.sheet import health
from pulpbot.systems.crimefighters.tables import COMBAT

# A longer burst is summed up for the table, so that it still fits a phone.
MOST_LINES = 8


@dataclass(frozen=True)
class Attack:
    """Everything about one attacker's attempts on one target."""

    attacker: Character | None
    target: Character | None
    # As in "Dan hits Thug with the Colt .45".
    weapon: str
    attempts: Sequence[Attempt]


@dataclass(frozen=True)
class Witnessed:
    chance: Chance | None = None
    roll: int | None = None
    luck: int | None = None
    damage: Damage | None = None
    shows_incapacitation: bool = False
    jammed: bool = False


def _as_table_sees(attack: Attack, attempt: Attempt) -> Witnessed:
    """An NPC's chance would give away his score, and the die of a lucky hero their luck."""
    npc = attack.attacker is not None and attack.attacker.is_npc
    return Witnessed(
        chance=None if npc else attempt.to_hit.chance,
        roll=None if npc or attempt.to_hit.luck is not None else attempt.to_hit.roll,
        damage=attempt.damage,
        shows_incapacitation=attack.target is not None and not attack.target.is_npc,
        jammed=attempt.jammed,
    )


def _as_gm_sees(attempt: Attempt) -> Witnessed:
    to_hit = attempt.to_hit
    return Witnessed(to_hit.chance, to_hit.roll, to_hit.luck, attempt.damage, True, attempt.jammed)


def _to_hit_working(seen: Witnessed, brief: bool) -> str:
    chance = "" if seen.chance is None else f"{seen.chance.total}%" if brief else seen.chance.working
    if seen.chance and seen.luck is not None:
        chance += f", luck {seen.luck:+} = {seen.chance.total + seen.luck}%"
    return dotted(chance, "" if seen.roll is None else f"rolled {seen.roll}")


def open_to_hit(attacker: Character | None, to_hit: ToHit) -> str:
    return _to_hit_working(_as_table_sees(Attack(attacker, None, "", []), Attempt(to_hit)), brief=False)


def full_to_hit(to_hit: ToHit) -> str:
    return _to_hit_working(_as_gm_sees(Attempt(to_hit)), brief=False)


def _damage_working(seen: Witnessed) -> str:
    damage = seen.damage
    if damage is None:
        return ""
    shock = ""
    if seen.shows_incapacitation and damage.incapacitation_roll is not None:
        verdict = "incapacitated" if damage.incapacitates else "shrugs it off"
        shock = f"incapacitation {COMBAT.incapacitation_chance}%, rolled {damage.incapacitation_roll}: {verdict}"
    where = f"{damage.location.name} ({damage.location_roll})" if damage.location else ""
    return dotted(where, f"{damage.working} = **{damage.amount}**", shock)


def _working(views: Sequence[Witnessed]) -> str:
    if len(views) == 1:
        return dotted(_to_hit_working(views[0], brief=False), _damage_working(views[0]))
    rows = [
        f"`{number}` "
        + dotted(_to_hit_working(seen, brief=True), "jam" if seen.jammed else _damage_working(seen) or "miss")
        for number, seen in enumerate(views, 1)
        if len(views) <= MOST_LINES or seen.damage or seen.jammed
    ]
    first = views[0].chance
    return lines(f"{first.working}, then {COMBAT.missile.per_successive_shot} a shot" if first else "", *rows)


def open_working(attack: Attack) -> str:
    if attack.attacker and attack.attacker.is_npc:
        return ""
    return _working([_as_table_sees(attack, attempt) for attempt in attack.attempts])


def secret_working(attack: Attack) -> str:
    """Empty when the table's version already says it all."""
    attacker, target = attack.attacker, attack.target
    secret_attacker = attacker is not None and (attacker.is_npc or attack.attempts[0].to_hit.luck is not None)
    secret_shock = (
        target is not None
        and target.is_npc
        and any(attempt.damage and attempt.damage.incapacitation_roll for attempt in attack.attempts)
    )
    if not (secret_attacker or secret_shock):
        return ""
    who = " → ".join(sheet.gm_name for sheet in (attacker, target) if sheet)
    return f"**{who}**: {_working([_as_gm_sees(attempt) for attempt in attack.attempts])}"


def outcome(attack: Attack) -> str:
    """One sentence, for everyone."""
    attacker, attempts = attack.attacker, attack.attempts
    hits = [attempt.damage for attempt in attempts if attempt.damage]
    fired = len([attempt for attempt in attempts if not attempt.jammed])
    weapon = "gun" if attacker and attacker.hidden else attack.weapon
    jam = f"{f'{attacker}’s' if attacker else 'The'} {weapon} **jams**." * attempts[-1].jammed
    if not fired:
        return jam
    target = "" if attack.target is None else f" {'someone unseen' if attack.target.hidden else attack.target}"
    using = "" if attacker and attacker.hidden else f" with the {weapon}" * bool(weapon)
    verb = "**hits**" if hits else "**misses**"
    subject = f"{attacker} {verb}{target}{using}" if attacker else f"The {weapon} {verb}{target}"
    if fired > 1:
        subject += f", {len(hits)} of {fired}" if hits else f", {fired} times"
    places = listed(dict.fromkeys(damage.location.name for damage in hits if damage.location))
    harm = f": {places}{', ' * bool(places)}**{sum(damage.amount for damage in hits)}** damage" * bool(hits)
    return f"{subject}{harm}. {jam}".rstrip()


def open_harm(target: Character, was_down: bool) -> str:
    """Of an NPC the table learns only that he drops, never how badly he is hurt or whether he lives."""
    if not target.is_npc:
        return f"{target}: {health(target)}"
    return f"**{target} drops.**" * (target.down and not was_down and not target.hidden)


def secret_harm(target: Character) -> str:
    return f"{target.gm_name}: {health(target)}" * target.is_npc


def tell_attack(turn: Turn, attack: Attack, was_down: bool, footnote: str = "", buttons: Sequence[Button] = ()) -> None:
    """For an attack outside a fight, once its wounds are applied."""
    attacker = attack.attacker
    hurt = attack.target if any(attempt.damage for attempt in attack.attempts) else None
    npc = attacker is not None and attacker.is_npc
    public = lines(
        outcome(attack), open_harm(hurt, was_down) if hurt else "", open_working(attack), small(footnote * (not npc))
    )
    turn.tell(TABLE, public, *(() if attacker and attacker.hidden else buttons))
    turn.tell(GM, lines(secret_working(attack), secret_harm(hurt) if hurt else "", small(footnote * npc)))
