"""All the attacks of one second. They are rolled first, and only then told and landed, so two can drop each other."""

from collections.abc import Sequence

from pulpbot.core.account import deed, secret, tell
from pulpbot.core.messages import TABLE
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.combat.attacks import Attack, land
from pulpbot.systems.crimefighters.combat.telling import open_working, outcome, secret_odds, tell_unseen_attacker
from pulpbot.systems.crimefighters.fight.state import Fight, Fighter
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.outcomes import health_line
from pulpbot.words.text import lines, listed, small


def settle_volley(turn: Turn, fight: Fight, attacks: Sequence[Attack]) -> None:
    _tell_table(turn, fight, [attack for attack in attacks if attack.is_seen])
    hurt = {each.target.id: (each.target, each.target.down) for each in attacks if each.target and each.hurts}
    for attack in attacks:
        land(turn, attack)
        if attack.target:
            fight.credit(attack.attacker, attack.target, hurt=any(attempt.hits for attempt in attack.attempts))
    for target, was_down in hurt.values():
        tell(turn, health_line(target, was_down))
        break_concentration(turn, target, fight.enlist(target))
    tell(turn, *(secret(small(secret_odds(attack))) for attack in attacks))


def _is_plain_miss(attack: Attack) -> bool:
    """By someone whom the table can name, and with no working to show."""
    is_plain = attack.target is not None and deed(attack.attacker).is_for(TABLE) and not open_working(attack)
    return is_plain and not any(each.hits or each.jammed for each in attack.attempts)


def _tell_table(turn: Turn, fight: Fight, seen: list[Attack]) -> None:
    """A side missing at once is one line."""
    misses: dict[str, list[Attack]] = {}
    for attack in seen:
        if attack.attacker and _is_plain_miss(attack):
            misses.setdefault(fight.enlist(attack.attacker).side, []).append(attack)
    for gang in (gang for gang in misses.values() if len(gang) > 1):
        seen = [attack for attack in seen if not any(attack is each for each in gang)]
        targets = dict.fromkeys(str(attack.target) for attack in gang)
        turn.tell(TABLE, f"{listed(attack.attacker for attack in gang)} **miss** {listed(targets)}.")
    for attack in seen:
        turn.tell(TABLE, lines(outcome(attack), small(open_working(attack))))
        tell_unseen_attacker(turn, attack)


def break_concentration(turn: Turn, character: Character, fighter: Fighter) -> None:
    doing = fighter.steps[0].deed if fighter.steps and fighter.worked else None
    if doing and doing.needs_calm and not character.down:
        fighter.end_step()
        tell(turn, deed(character, character, "'s concentration is **broken**."))
