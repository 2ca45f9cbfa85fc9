"""During a fight, `/shoot` and its kin declare their action instead of resolving at once."""

from typing import get_args

from pulpbot.core.action import Action
from pulpbot.core.messages import Button
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.combat.aim import COVER_NAMES, imposed_conditions
from pulpbot.systems.crimefighters.combat.aimed_action import AimedAction
from pulpbot.systems.crimefighters.combat.melee import Strike
from pulpbot.systems.crimefighters.combat.preview import PreviewShot
from pulpbot.systems.crimefighters.combat.shooting import Shoot
from pulpbot.systems.crimefighters.combat.shot_locks import ShootLock
from pulpbot.systems.crimefighters.combat.sightlines import feet_apart, has_map
from pulpbot.systems.crimefighters.combat.weapons import Reload, Unjam
from pulpbot.systems.crimefighters.explosives.lobbing import check_sight, read_mark
from pulpbot.systems.crimefighters.explosives.tnt import LightTNT, ThrowTNT, read_fuse
from pulpbot.systems.crimefighters.fight.actions import Declare, tell_declared
from pulpbot.systems.crimefighters.fight.declaring import declare, need_in_fight
from pulpbot.systems.crimefighters.fight.deeds import deed_step
from pulpbot.systems.crimefighters.fight.placing import put_at_range
from pulpbot.systems.crimefighters.fight.planning import pick_target
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.fight.steps import ATTACKS, Step, Verb, Way
from pulpbot.systems.crimefighters.figures.basics import COMBAT
from pulpbot.systems.crimefighters.movement.moves import Run
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.systems.crimefighters.throwing import GRENADE, NITRO, TNT, Throw
from pulpbot.words.text import listed
from pulpbot.words.units import parse_feet, parse_seconds, show_feet
from pulpbot.world.ground.layout import ground

_ON_THE_CLOCK = (Shoot, Strike, Throw, Reload, Unjam, LightTNT, ThrowTNT)
# Options that stay as they were last given: about oneself, and about one's view of a target.
_STANCE = ("moving", "prone", "scope", "hand")
_VIEW = ("cover", "concealment", "target_moving")


def _step(turn: Turn, character: Character, action: CharacterAction) -> Step:
    match action:
        case ShootLock():
            action.check_range(turn)
            return Step(verb="fire", weapon=action.shooter(turn)[1].name, shots=action.shots, lock=action.lock)
        case Shoot():
            return Step(verb="fire", weapon=action.shooter(turn)[1].name, shots=action.shots)
        case Strike():
            weapon = action.striker(turn)[1]
            return Step(verb="pin" if action.pin else "strike", weapon=weapon.name if weapon else "")
        case Throw():
            missile = action.thrower(turn)[1]
            return Step(verb="throw", weapon=missile, amount=action.ounces, fuse=action.delay, sure=action.sure)
        case ThrowTNT():
            return Step(verb="throw", weapon=TNT, sure=action.sure)
        case LightTNT():
            return Step(verb="light", fuse=read_fuse(action.fuse), amount=action.sticks)
        case Reload() | Unjam():
            verb: Verb = "reload" if isinstance(action, Reload) else "unjam"
            return Step(verb=verb, weapon=action.gun(turn, character).name)
        case _:
            return deed_step(turn, character, action)


def _dispute(turn: Turn, fight: Fight, character: Character, step: Step, action: AimedAction) -> str:
    """A player may have a clearer shot than others do, but says so in the open, before it is fired."""
    target = turn.game.get(Character, step.target)
    if turn.is_gm or target is None or not target.is_npc:
        return ""
    given, unheeded = action.heeded(turn, character, target), action.unheeded(turn, character, target)
    placed, stated = fight.enlist(target), action.conditions()
    cover, concealment = COMBAT.missile.cover, COMBAT.missile.concealment
    apart = feet_apart(ground(turn.game), fight.where(turn.game, character), fight.where(turn.game, target))
    claims = {
        "cover": COVER_NAMES[stated.cover] * (cover[stated.cover] > cover[placed.cover]),
        "feet": f"range {show_feet(stated.feet)}" * (stated.feet < apart),
        "concealment": "a clear view" * (concealment[stated.concealment] > concealment[placed.concealment or "none"]),
        "target_moving": "a still target" * ((placed.moving or placed.running) and not stated.target_moving),
    }
    easier = listed(claim for name, claim in claims.items() if claim and name in given)
    claim = easier and f"That counts on **{easier}**, which is not how {target} is placed. `/fight set` overrules it."
    return "".join(f"\n{line}" for line in (claim, unheeded) if line)


def _aim(turn: Turn, fight: Fight, character: Character, action: AimedAction, step: Step) -> None:
    given, fighter = action.given(), fight.enlist(character)
    chase = imposed_conditions(turn.game, character, None)
    # The chase's own figures change by the second, so they are looked up when the shot falls.
    given = {name: value for name, value in given.items() if chase.get(name) != value}
    lasting = [name for name in given if name not in chase]
    fighter.stance |= {name: given.pop(name) for name in _STANCE if name in lasting}
    if step.lock:
        step.given = given | {"feet": 0}
        return
    if step.weapon in (TNT, GRENADE, NITRO):
        mark = read_mark(turn, action.target)
        check_sight(turn, character, mark)
        target, step.place, step.goal = mark.person, mark.place, (mark.at,) if mark.at and not mark.person else ()
    else:
        target = action.aimed_at(turn, character)
    if target is None and not step.place:
        target, step.roams = pick_target(turn.game, fight, character, step), True
    if target:
        step.target = target.id
        heeded = action.heeded(turn, character, target)
        given = {name: value for name, value in given.items() if name in heeded}
        lasting = [name for name in lasting if name in heeded]
        if "feet" in lasting and (turn.is_gm or not turn.has_gm) and not has_map(turn.game):
            mover, other = (target, character) if target.is_npc else (character, target)
            fight.lay_out(turn.game)
            put_at_range(turn.game, fight, mover, [other], int(given.pop("feet")))
        fighter.views.setdefault(target.id, {}).update({name: given.pop(name) for name in _VIEW if name in lasting})
    step.given = given


def _offer_run(turn: Turn, character: Character, run: Run) -> None:
    """The command has no direction, so the runner is asked for one."""
    run.resolve(turn)
    extent = f"{parse_feet(run.distance, 'ft')}ft" if run.distance else f"{parse_seconds(run.time or '')}s"
    orders = {way: Declare(actions=f"run {extent} {way}", ids=(character.id,)) for way in get_args(Way)}
    turn.show(
        "To sprint it in this fight and change the range, say which way.",
        *(Button(label=f"Run {way}", action=order) for way, order in orders.items()),
    )


def declare_command(turn: Turn, fight: Fight, action: Action) -> bool:
    """False for a command that takes no time, or that has no character to put on the clock."""
    if not isinstance(action, CharacterAction) or not action.has_actor(turn):
        return False
    if isinstance(action, Run) and (action.time or action.distance):
        _offer_run(turn, action.actor(turn), action)
        return True
    if action.fight_seconds < 0:
        turn.object("That cannot be done in the middle of a fight.")
    sheetless = isinstance(action, AimedAction) and action.is_sheetless(turn)
    if sheetless or not (isinstance(action, _ON_THE_CLOCK) or action.fight_seconds > 0):
        return False
    character = action.actor(turn)
    if isinstance(action, PreviewShot):
        target = action.aimed_at(turn, character)
        if target and fight.is_gone(turn.game, target, character) and (turn.is_gm or not target.is_unseen):
            target.need_present(turn)
        given = action.given_or_imposed(turn, character, target)
        if not imposed_conditions(turn.game, character, target):
            given = action.heeded(turn, character, target)
        action.preview(turn, fight.conditions(turn.game, character, target, given))
        return True
    need_in_fight(turn, fight, character)
    step, fighter = _step(turn, character, action), fight.enlist(character)
    dispute = ""
    if isinstance(action, AimedAction):
        _aim(turn, fight, character, action, step)
        dispute = _dispute(turn, fight, character, step, action)
    # `/reload` and then `/shoot`, with no second between, are one chain.
    lead_in = step.verb in ATTACKS and not fighter.committed and not any(each.verb in ATTACKS for each in fighter.steps)
    earlier = [each for each in fighter.steps if each.verb in ("reload", "unjam", "light")] if lead_in else []
    tell_declared(turn, fight, [(character, declare(turn, fight, character, [*earlier, step]) + dispute)])
    return True
