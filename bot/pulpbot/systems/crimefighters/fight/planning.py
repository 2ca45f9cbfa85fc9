"""Turning what someone declared into the steps they will really take."""

from pulpbot.core.state import Game
from pulpbot.systems.crimefighters.combat.melee import held_by
from pulpbot.systems.crimefighters.explosives.fuses import Fuse
from pulpbot.systems.crimefighters.explosives.tnt import holds_tnt, loose_fuses
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.fight.steps import ATTACKS, LONGEST_STEP, Step
from pulpbot.systems.crimefighters.movement.body import Body
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.person import Carried
from pulpbot.systems.crimefighters.throwing import GRENADE, NITRO, ROCK, TNT
from pulpbot.words.refusal import Refusal

REACH_FEET = 5
MOST_SHOTS = 100
GET_TNT = ("light", "pickup")


def pick_target(game: Game, fight: Fight, character: Character, step: Step) -> Character | None:
    """Whoever they last went for, or else the one that fewest others are going for."""
    if step.among:
        choices = [other for other, _ in fight.standing(game) if other.id in step.among and other is not character]
    else:
        choices = fight.enemies(game, character)
    choices = [other for other in choices if not other.effects.invisible or character.sees_invisible]
    last = fight.enlist(character).last_target
    # Only those in sight are counted, or a hidden NPC's aim would steer everyone else's.
    aimed_at = [fighter.last_target for other, fighter in fight.in_sight(game) if other.is_npc == character.is_npc]
    return min(choices, key=lambda other: (other.id != last, aimed_at.count(other.id)), default=None)


def _aim(game: Game, fight: Fight, character: Character, step: Step) -> None:
    is_open = step.target is None and not step.place and not step.lock
    if is_open and (target := pick_target(game, fight, character, step)):
        step.target, step.roams = target.id, True
    fight.enlist(character).last_target = step.target or fight.enlist(character).last_target


def sprint_seconds(character: Character, feet: int) -> int:
    body = Body.of(character)
    enough = (seconds for seconds in range(1, LONGEST_STEP) if body.feet_in(seconds, "sprint", True) >= feet)
    return next(enough, LONGEST_STEP)


def _close_in(game: Game, fight: Fight, character: Character, step: Step, earlier: list[Step]) -> list[Step]:
    target = game.get(Character, step.target)
    if target is None:
        return []
    feet = fight.conditions(character, target, step.given).feet
    for run in (each for each in earlier if each.verb == "run"):
        if run.target == target.id:
            feet = 0
        elif run.way:
            feet = max(0, feet + run.ground(character) * (1 if run.way == "back" else -1))
    if feet <= REACH_FEET:
        return []
    return [Step(verb="run", target=target.id, seconds=sprint_seconds(character, feet - REACH_FEET))]


def keep_in_reach(game: Game, fight: Fight, character: Character) -> None:
    """As a blow begins, its target may have run off since it was planned."""
    fighter = fight.enlist(character)
    if fighter.steps[0].verb in ("strike", "pin") and not fighter.worked:
        fighter.steps = [*_close_in(game, fight, character, fighter.steps[0], []), *fighter.steps]


def _feet_to(game: Game, fight: Fight, character: Character, fuse: Fuse) -> int:
    """With no map, those on one side are taken to stand together."""
    beside = game.get(Character, fuse.near if fuse.place else fuse.lit_by)
    friends = (other for other, fighter in fight.cast(game) if fighter.side == fight.enlist(character).side)
    if beside and beside.hidden:
        beside = None
    return fuse.feet_off + (
        0 if any(beside is each for each in friends) else fight.conditions(character, beside, {}).feet
    )


def _fetch_tnt(game: Game, fight: Fight, character: Character) -> list[Step]:
    fuse = min(loose_fuses(game), key=lambda fuse: _feet_to(game, fight, character, fuse), default=None)
    if fuse is None:
        return []
    feet = _feet_to(game, fight, character, fuse) - REACH_FEET
    run = [Step(verb="run", words="run to the TNT", seconds=sprint_seconds(character, feet))] if feet > 0 else []
    return [*run, Step(verb="pickup", charge=fuse.id)]


def _make_ready(gun: Carried, mend: bool) -> list[Step]:
    if not mend and (gun.jammed or not gun.rounds):
        state, remedy = ("jammed", "unjam") if gun.jammed else ("empty", "reload")
        raise Refusal(f"The {gun} is {state}. Declare `/{remedy}` first, or both at once: `{remedy}, fire`.")
    return [
        *([Step(verb="draw", weapon=gun.name)] if not gun.drawn else []),
        *([Step(verb="unjam", weapon=gun.name)] if gun.jammed else []),
        *([Step(verb="reload", weapon=gun.name)] if not gun.rounds else []),
    ]


def _foresee(gun: Carried, step: Step) -> bool:
    """Put the step's effect on a stand-in for the gun. False if the step would do nothing."""
    before = gun.drawn, gun.jammed, gun.rounds
    match step.verb:
        case "draw" | "holster":
            gun.drawn = step.verb == "draw"
        case "unjam":
            gun.jammed = False
        case "reload":
            step.seconds = step.seconds or gun.reload_seconds
            gun.rounds = gun.weapon.rounds
        case "fire":
            if max(gun.rounds, gun.weapon.rate) < step.shots < MOST_SHOTS:
                step.note = "all that is loaded"
            step.shots = min(step.shots, gun.rounds)
            gun.rounds -= step.shots
    return (gun.drawn, gun.jammed, gun.rounds) != before


def plan(game: Game, fight: Fight, character: Character, declared: list[Step], mend: bool) -> list[Step]:
    """Settle targets, add a draw, a run or a picking up where one is needed, and leave out what is already so.

    With `mend`, an empty or jammed gun is seen to; without, it is a refusal.
    """
    guns = {carried.name: carried.model_copy() for carried in character.weapons if carried.weapon.is_gun}
    planned: list[Step] = []
    fighter = fight.enlist(character)
    lit = holds_tnt(game, character) or (fighter.committed and any(step.verb in GET_TNT for step in fighter.steps))
    for step in (each.model_copy() for each in declared):
        step.closes |= step.verb in ("strike", "pin")
        if step.verb in ATTACKS:
            _aim(game, fight, character, step)
        if step.closes:
            planned += _close_in(game, fight, character, step, planned)
        if not lit and (step.verb == "pickup" or step.weapon == TNT):
            planned += _fetch_tnt(game, fight, character)
        lit = step.weapon != TNT and (lit or step.verb in GET_TNT)
        if step.verb == "pickup" or (step.verb == "run" and step.closes):
            continue
        if gun := guns.get(step.weapon):
            needed = [*(_make_ready(gun, mend) if step.verb == "fire" else []), step]
            planned += [each for each in needed if _foresee(gun, each)]
        elif step.verb not in ("draw", "holster", "fire", "reload", "unjam"):
            planned.append(step)
    return planned


def repeatable(steps: list[Step]) -> list[Step]:
    """What an NPC keeps on doing: his attacks, or failing those his waiting or running. No explosive is endless."""
    attacks = [step for step in steps if step.verb in ATTACKS and step.weapon not in (GRENADE, NITRO, TNT)]
    # `run 20ft back` says how far, so once is enough.
    endless = [step for step in steps[-1:] if step.verb in ("wait", "run") and not (step.way and step.seconds)]
    return attacks or endless


def still_possible(game: Game, fight: Fight, character: Character, steps: list[Step]) -> bool:
    """Whether a standing order has anyone left to attack, and anything to do it with."""
    standing = {other.id for other, _ in fight.standing(game)}
    for step in steps:
        if step.verb == "throw" and step.weapon != ROCK and not step.carried(character):
            return False
        if step.verb in ATTACKS and not step.place and not step.lock:
            may_choose = step.roams or step.target is None
            if step.target not in standing and not (may_choose and pick_target(game, fight, character, step)):
                return False
    return True


def begin_next(game: Game, fight: Fight, character: Character) -> None:
    """The action under way has ended at this second: start the delay, and the next action if there is one."""
    fighter = fight.enlist(character)
    fighter.clear()
    fighter.ready_at = max(fighter.ready_at, fight.second + (1 if character.effects.stimulated else 2))
    following = fighter.next_steps
    if following and not held_by(game, character) and still_possible(game, fight, character, following):
        fighter.steps = plan(game, fight, character, following, mend=True)
    fighter.next_steps = repeatable(following) if character.is_npc and fighter.steps else []
