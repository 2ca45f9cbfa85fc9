"""Going over an order on the map before it is accepted: where each move ends, and why a step cannot be done."""

from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.fight.orders.terrain import SWINGS, Terrain
from pulpbot.systems.crimefighters.fight.planning import EXPLOSIVES, can_land
from pulpbot.systems.crimefighters.fight.routes import forecast, is_move, route, threats_to
from pulpbot.systems.crimefighters.fight.steps import ATTACKS, Step
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import escape
from pulpbot.world.ground.ground import Place


def need_sight(turn: Turn, character: Character, steps: list[Step]) -> None:
    """One refusal, whatever has become of someone whom no hero sees. A shot may wait for a move or a door."""
    may_come_into_view = False
    for step in steps:
        ids = [] if character.is_npc else [step.target] if step.target else step.among
        targets = [target for each in ids if (target := turn.game.get(Character, each))]
        if targets and all(each.out_of_sight for each in targets) and not (may_come_into_view and step.verb == "fire"):
            raise Refusal(f"No hero can see {targets[0]}. Move first: press **Move…**, or `run to C4`.")
        may_come_into_view |= step.verb == "open" or is_move(turn.game, step)


def has_line(terrain: Terrain, step: Step) -> bool:
    """From where he stands he can see for himself. From anywhere else it goes by the known map."""
    game, fight, character = terrain.game, terrain.fight, terrain.character
    target = game.get(Character, step.target)
    if "feet" in step.given or (target.is_unseen if target else not step.goal or not terrain.mark(step.goal[0])):
        return True
    if terrain.at == fight.where(game, character) and not terrain.has_swung:
        return can_land(game, fight, character, step, terrain.at)
    return terrain.land.sees(terrain.at, fight.where(game, target) if target else step.goal[0])


def _attack_obstacle(terrain: Terrain, step: Step) -> str:
    """An NPC finds his own way to a shot at someone."""
    target, is_npc = terrain.game.get(Character, step.target), terrain.character.is_npc
    if step.verb not in ("fire", "throw") or (target and is_npc and step.weapon not in EXPLOSIVES):
        return ""
    if has_line(terrain, step):
        return ""
    cure = f"Put `move for a shot at {target.name.replace('`', '')}` before it" if target else "Move first"
    line = "shot" if step.verb == "fire" else "throw"
    return f"has no clear {line} at {step.mark(terrain.game)} from {terrain.land.square(terrain.at)}. {cure}."


def _door_obstacle(terrain: Terrain, step: Step) -> str:
    door = terrain.land.doors_at(step.goal)[0]
    if terrain.land.is_open(door) == (step.verb == "open"):
        return f"cannot {step.verb} {step.place}: it is {step.verb} already."
    if step.verb == "shut" and not door.line:
        inside = terrain.people_at(Place("", step.goal))
        if inside or terrain.land.square(terrain.at) == door.square:
            return f"cannot shut {step.place} with {inside[0] if inside else terrain.character} in the doorway."
    return ""


def _no_way(terrain: Terrain, step: Step) -> str:
    place, target = escape(step.place), terrain.game.get(Character, step.target)
    if step.verb == "cover":
        if place:
            return f"would have no cover behind {place}, or cannot get there. Try `take cover`, or `run to` it."
        return "can reach no cover. Try `go prone`, or `back off 10 yd`."
    if step.verb == "flee" and not place:
        return "knows no way out. Press **Move…** to look for one, or `back off 10 yd`."
    if step.way == "back":
        return "can get no farther from them. Try `take cover`, or name a square."
    if step.until == "shot":
        return f"can reach nowhere with a clear shot at {target}."
    if not (place or target or step.charge):
        return "has no enemy in sight to close with. Say where to go, as in `run to C4`."
    return f"knows no way to {place or target or 'the TNT'}. Press **Move…** for the places within reach."


def _ending(terrain: Terrain, step: Step) -> str:
    """The square, where the order does not name it, and the cover that he will have."""
    land, square = terrain.land, terrain.land.square(terrain.at)
    if not terrain.mark(terrain.at) or step.target or step.until or str(square) == step.place:
        return ""
    if terrain.character.is_npc and step.verb != "cover":
        # So that a gang's orders fit on one line.
        return ""
    threats = threats_to(terrain.game, terrain.fight, terrain.character) if step.verb == "cover" else []
    nearest = min(threats, key=lambda at: land.feet_between(at, terrain.at), default=None)
    reason = land.cover(nearest, terrain.at).reason if nearest else ""
    return f"at {square}" + f", {reason.rpartition(', ')[2] if step.place else reason}" * bool(reason)


def walk_through(turn: Turn, terrain: Terrain, steps: list[Step]) -> None:
    """Times each move, and notes where it ends."""
    game, fight, character = terrain.game, terrain.fight, terrain.character
    for step in steps:
        obstacle, at = "", terrain.at
        if step.verb == "run" and step.goal and not step.target and not any(map(terrain.mark, step.goal)):
            # Through a door into the unseen, so nothing can be said of what follows.
            return
        if step.verb in SWINGS:
            obstacle = _door_obstacle(terrain, step)
        elif step.verb in ATTACKS:
            obstacle = _attack_obstacle(terrain, step)
            if steps[0] is step or not any(is_move(game, each) or each.verb == "open" for each in steps):
                is_blind = not (step.target or step.place or step.lock or character.is_npc)
                obstacle = "has no enemy in sight. Press **Move…**, or name a place." if is_blind else obstacle
        elif is_move(game, step):
            path = route(game, fight, character, step, at)
            # An NPC keeps looking for a way to his man.
            if (path is None or (not path and step.way == "back")) and not (character.is_npc and step.target):
                obstacle = _no_way(terrain, step)
            elif path == () and step.verb == "run" and len(steps) == 1 and not character.is_npc:
                obstacle = "is there already." if step.until != "shot" else "has a clear shot already."
            step.expected = None
            step.expected, at = forecast(game, fight, character, step, at)
        if obstacle:
            turn.object(f"{escape(character.name)} {obstacle}")
        terrain = terrain.after([step], at)
        if is_move(game, step) and not obstacle:
            step.note = "; ".join(filter(None, [_ending(terrain, step), step.note]))
