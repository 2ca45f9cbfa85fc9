"""Attacks in words. The table's version is built from `Witnessed`, which holds only what the table may know."""

from collections.abc import Sequence
from dataclasses import dataclass

from pulpbot.core.account import Line, figures
from pulpbot.core.chance import Chance
from pulpbot.core.messages import ASKER, GM, TABLE, Button, player
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.combat.aim import before_defence
from pulpbot.systems.crimefighters.combat.attacks import Attack, Attempt, Damage, ToHit, land
from pulpbot.systems.crimefighters.figures.basics import COMBAT
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.fight_record import Fate, FightRecord, Foe
from pulpbot.systems.crimefighters.people.sheet import health
from pulpbot.words.text import dotted, escape, lines, listed, small

# A longer burst is summed up for the table, so that it still fits a phone.
MOST_LINES = 8


@dataclass(frozen=True)
class Witnessed:
    """What the table may know of the dice behind one attempt by a hero."""

    # Before luck and an animal's defence.
    chance: Chance
    # None if either of those is in play, since die and outcome together would prove it.
    roll: int | None
    result: str

    def line(self, chance: str) -> str:
        return dotted(chance, "" if self.roll is None else f"rolled {self.roll}", self.result)


def _damage_working(damage: Damage) -> str:
    where = f"{damage.location.name} ({damage.location_roll})" if damage.location else ""
    return dotted(where, f"{damage.working} = **{damage.amount}**")


def _incapacitation(damage: Damage) -> str:
    if damage.incapacitation_roll is None:
        return ""
    verdict = "incapacitated" if damage.incapacitates else "shrugs it off"
    return f"incapacitation {COMBAT.incapacitation_chance}%, rolled {damage.incapacitation_roll}: {verdict}"


def _witness(attempt: Attempt, target: Character | None) -> Witnessed:
    to_hit, damage = attempt.to_hit, attempt.damage
    shock = _incapacitation(damage) if damage and target and not target.is_private else ""
    result = dotted(_damage_working(damage), shock) if damage else "jam" * attempt.jammed
    return Witnessed(before_defence(to_hit.chance), to_hit.roll if to_hit.shows_die else None, result)


def open_working(attack: Attack) -> str:
    return "" if attack.is_private else _working(attack)


def _working(attack: Attack) -> str:
    first, *later = seen = [_witness(attempt, attack.target) for attempt in attack.attempts]
    if not later:
        return first.line(first.chance.working)
    rows = [
        f"`{number}` {each.line(f'{each.chance.total}%')}{' · miss' * (not each.result)}"
        for number, each in enumerate(seen, 1)
        if len(seen) <= MOST_LINES or each.result
    ]
    return lines(f"{first.chance.working}, then {COMBAT.missile.per_successive_shot} a shot", *rows)


def short_name(character: Character) -> str:
    """For the GM in mid-fight, when true names would be only clutter."""
    return escape(character.name) + " (hidden)" * character.hidden


def _who(attack: Attack) -> str:
    return " → ".join(short_name(each) for each in (attack.attacker, attack.target) if each) or "No sheet"


def _rolled(attack: Attack) -> str:
    return f"rolled {', '.join(str(attempt.to_hit.roll) for attempt in attack.attempts)}"


def secret_odds(attack: Attack) -> str:
    """The gist of `secret_working`: the chance and the dice to hit, if the table was not shown them."""
    first = attack.attempts[0].to_hit
    if first.shows_die:
        return ""
    luck = f", luck {first.luck:+}" if first.luck else ""
    return f"{_who(attack)} {first.chance.total}%{luck}, {_rolled(attack)}"


def secret_working(attack: Attack) -> str:
    """Whatever the table's working leaves out, or nothing."""
    first = attack.attempts[0].to_hit
    damages = [attempt.damage for attempt in attack.attempts if attempt.damage]
    rows = []
    if not first.shows_die:
        luck = "" if first.luck is None else f", luck {first.luck:+} = {first.chance.total + first.luck}%"
        rows.append(dotted(first.chance.working + luck, _rolled(attack)))
    if attack.is_private:
        rows += [dotted(_damage_working(damage), _incapacitation(damage)) for damage in damages]
    elif attack.target and attack.target.is_private:
        rows += filter(None, map(_incapacitation, damages))
    return lines(f"**{_who(attack)}**: {rows[0]}", *map(small, rows[1:])) if rows else ""


def open_to_hit(attacker: Character | None, to_hit: ToHit) -> str:
    return open_working(Attack(attacker, None, "", [Attempt(to_hit)]))


def secret_to_hit(attacker: Character | None, to_hit: ToHit) -> str:
    return secret_working(Attack(attacker, None, "", [Attempt(to_hit)]))


def _verdict(attack: Attack, tries: Sequence[Attempt]) -> str:
    attacker, target = attack.attacker, attack.target
    hits = sum(attempt.to_hit.hits for attempt in tries)
    verb = "**pins**" if tries[0].pins else "**hits**" if hits else "**misses**"
    mark = attack.thing if target is None else "someone unseen" if target.hidden else str(target)
    if attacker is None:
        parts = [f"The {attack.weapon or 'blow'}", verb, mark]
    else:
        parts = [
            "Someone unseen" if attack.by_someone_unseen else str(attacker),
            verb,
            mark,
            f"with the {attack.weapon}" if attack.weapon and not attack.by_someone_unseen else "",
        ]
    tally = f", {hits} of {len(tries)}" if hits else f", {len(tries)} times"
    return " ".join(filter(None, parts)) + (tally if len(tries) > 1 else "")


def outcome(attack: Attack) -> str:
    """One or two sentences, for everyone."""
    sentences = []
    if tries := [attempt for attempt in attack.attempts if not attempt.jammed]:
        damages = [attempt.damage for attempt in tries if attempt.damage]
        places = listed(dict.fromkeys(damage.location.name for damage in damages if damage.location))
        harm = ", ".join(filter(None, [places, f"**{sum(damage.amount for damage in damages)}** damage"]))
        sentences.append(f"{_verdict(attack, tries)}: {harm}." if damages else f"{_verdict(attack, tries)}.")
    if attack.attempts[-1].jammed:
        if attack.attacker is None:
            sentences.append(f"The {attack.weapon} **jams**.")
        elif not attack.by_someone_unseen:
            sentences.append(f"{attack.attacker}'s {attack.weapon} **jams**.")
    return " ".join(sentences)


def health_line(target: Character, was_down: bool = True) -> Line:
    """Of an NPC the table learns only that he drops, never how badly he is hurt or whether he lives."""
    drops = f"**{target} drops.**" * (target.down and not was_down and not target.hidden)
    return figures(target, target, f": {health(target)}", instead=drops)


def open_harm(target: Character, was_down: bool) -> str:
    """Of an NPC the table learns only that he drops, never how badly he is hurt or whether he lives."""
    if not target.is_private:
        return f"{target}: {health(target)}"
    return f"**{target} drops.**" * (target.down and not was_down and not target.hidden)


def secret_harm(target: Character) -> str:
    return f"{target.gm_name}: {health(target)}" if target.is_private else ""


def tell_health(turn: Turn, character: Character, text: str) -> None:
    """For anything that gives their hit points, which the table knows only of a hero whom it can see."""
    turn.tell(GM if character.is_private else TABLE, text)
    if character.is_private and character.owner and character.owner not in turn.game.header.gms:
        turn.tell(player(character.owner), text)


def tell_unseen_attacker(turn: Turn, attack: Attack, footnote: str = "", buttons: Sequence[Button] = ()) -> None:
    """An invisible hero's player gets the working that the table would have had."""
    hero = attack.attacker
    if hero and hero.owner and hero.effects.invisible and hero.owner not in turn.game.header.gms:
        text = lines(f"{hero} attacks unseen.", small(_working(attack)), small(footnote))
        turn.tell(ASKER if turn.caller.user_id == hero.owner else player(hero.owner), text, *buttons)


def _record_innocent(turn: Turn, hero: Character | None, victim: Character) -> None:
    if hero and not hero.is_npc and victim.is_npc and victim.allegiance in ("heroes", "out"):
        fate: Fate = "killed" if victim.wounds.dead else "captured" if victim.down else "escaped"
        harmed = Foe(character_id=victim.id, name=victim.name, hit_points=victim.hit_points, fate=fate, innocent=True)
        turn.game.add(FightRecord(heroes=[hero.id], foes=[harmed]))


def settle(turn: Turn, attack: Attack, footnote: str = "", buttons: Sequence[Button] = ()) -> None:
    """Apply an attack made outside a fight, and tell it. The footnote goes with the working."""
    target = attack.target
    was_down = target is not None and target.down
    # First, since Discord shows whose command a public first reply answers.
    tell_unseen_attacker(turn, attack, footnote, buttons)
    public, secret = [outcome(attack)], [secret_working(attack)]
    working = small(open_working(attack))
    land(turn, attack)
    if target and attack.hurts:
        public.append(open_harm(target, was_down))
        secret.insert(0, secret_harm(target))
        _record_innocent(turn, attack.attacker, target)
    public.append(working)
    (secret if attack.is_private else public).append(small(footnote))
    if attack.by_someone_unseen:
        turn.tell(TABLE, lines(*public) if attack.is_seen else "")
        turn.tell(GM, lines(*secret), *buttons)
    else:
        turn.tell(TABLE, lines(*public), *buttons)
        turn.tell(GM, lines(*secret))
