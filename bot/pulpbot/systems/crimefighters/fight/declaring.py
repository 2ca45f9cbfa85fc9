"""Stating an action, changing it and cancelling it."""

from pulpbot.game.names import key
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import acting_sheet, check_control, find_sheets, known_sheets, sheet_names
from pulpbot.game.text import escape, listed
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.combat.melee import check_pin
from pulpbot.systems.crimefighters.combat.throwing import GRENADE, TNT
from pulpbot.systems.crimefighters.explosives.lobbing import check_reach
from pulpbot.systems.crimefighters.explosives.tnt import fuse_in_hand, nothing_lit
from pulpbot.systems.crimefighters.fight.onlookers import is_unseen
from pulpbot.systems.crimefighters.fight.phrasing import plain_names, split_subject
from pulpbot.systems.crimefighters.fight.planning import plan, repeatable
from pulpbot.systems.crimefighters.fight.state import Fight, Side
from pulpbot.systems.crimefighters.fight.steps import Step, describe

_SIDES: dict[str, Side] = {"foes": "foes", "others": "others"}


def named_fighters(turn: Turn, fight: Fight, who: str | None) -> list[Character]:
    """A player's own hero; for a GM anyone, or a group, of whom only those in sight and on their feet count."""
    if who is None or not turn.is_gm:
        return [acting_sheet(turn, Character, who)]
    if not sheet_names(turn, known_sheets(turn, Character)).matches(who):
        who = plain_names(who)
    if side := _SIDES.get(who.strip().lower()):
        named = [character for character, fighter in fight.in_sight(turn.game) if fighter.side == side]
    else:
        named = find_sheets(turn, Character, who)
    if len(named) == 1:
        return named
    absent = {character.id for character, fighter in fight.cast(turn.game) if fighter.absent}
    able = [check_control(turn, each) for each in named if not each.down and each.id not in absent]
    if not able:
        raise Refusal("None of them is on their feet. See who is: `/fight status`.")
    return [each for each in able if not each.hidden] or able


def fighters_by_id(turn: Turn, fight: Fight, ids: tuple[int, ...]) -> list[Character]:
    """Those whom a button was made for, if they are still on their feet."""
    known = fight.standing(turn.game) if turn.is_gm else fight.in_sight(turn.game)
    found = [check_control(turn, character) for character, _ in known if character.id in ids]
    if not found:
        raise Refusal("They are no longer in the fight. See who is: `/fight status`.")
    return found


def subject_of(turn: Turn, fight: Fight, order: str) -> tuple[str, str] | None:
    """`thugs shoot Dan` says who and what, if anyone is called that."""
    subject, actions = split_subject(order)
    if key(subject) in ("", "i", "we", "they"):
        return None
    try:
        named_fighters(turn, fight, subject)
    except Refusal:
        return None
    return subject, actions


def _check_still_here(turn: Turn, fight: Fight, step: Step) -> None:
    """The table was never told of someone who slipped off unseen."""
    ids = step.among if step.target is None else [step.target]
    targets = [target for each in ids if (target := turn.game.get(Character, each))]
    if targets and all(fight.absence(each) == "fled" and (turn.is_gm or not is_unseen(each)) for each in targets):
        names = listed(escape(each.name) for each in targets)
        raise Refusal(f"{names} got away. See who is left: `/fight status`.")


def _check(turn: Turn, fight: Fight, character: Character, steps: list[Step]) -> None:
    lit = fuse_in_hand(turn, character) or any(step.verb == "light" for step in fight.enlist(character).steps)
    for step in steps:
        target = turn.game.get(Character, step.target)
        lit = lit or step.verb == "light"
        if target is character:
            turn.object(f"{escape(character.name)} is the one attacking. Name someone else.")
        if step.verb == "pin":
            check_pin(turn, character, target)
        if step.weapon == TNT and not lit:
            raise nothing_lit(character)
        if step.weapon in (TNT, GRENADE):
            check_reach(turn, character, fight.conditions(character, target, step.given).feet)


def declare(turn: Turn, fight: Fight, character: Character, steps: list[Step], mend: bool = False) -> str:
    """Returns the declaration in words. Someone in the middle of an action does this one after it."""
    game, fighter, name = turn.game, fight.enlist(character), escape(character.name)
    if character.down:
        raise Refusal(f"{name} is down, and cannot act. The GM can change that with `/gm set`.")
    if fighter.absent:
        turn.object(f"{name} is out of this fight. The GM can bring them back: `/fight set side`.")
        fighter.absent = None
    for step in steps:
        _check_still_here(turn, fight, step)
        step.finishing = any(target.down for target in [game.get(Character, step.target)] if target)
    planned = plan(game, fight, character, steps, mend or character.is_npc or fighter.committed)
    _check(turn, fight, character, planned)
    if not planned and not fighter.committed:
        raise Refusal(f"That would change nothing: {name} is ready as it is. Try `fire` or `wait`.")
    fighter.last_steps = steps
    if fighter.committed:
        fighter.next_steps = steps
        return f"{describe(game, character, fighter.steps)} first; then {describe(game, character, steps)}"
    fighter.clear()
    fighter.steps, fighter.next_steps = planned, repeatable(steps) if character.is_npc else []
    return describe(game, character, planned)


def cancel(turn: Turn, fight: Fight, character: Character) -> bool:
    """Whether it costs the second's delay, as it does once the clock has run on the action."""
    fighter = fight.enlist(character)
    delayed = fighter.committed and not character.effects.stimulated
    if delayed:
        fighter.ready_at = max(fighter.ready_at, fight.second + 2)
    fighter.clear()
    fighter.next_steps = []
    return delayed
