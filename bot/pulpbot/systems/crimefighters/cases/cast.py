"""Loading a case's cast, all hidden, and bringing them on."""

from collections.abc import Sequence

from pulpbot.core.messages import GM
from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.cases.format import Case, Member
from pulpbot.systems.crimefighters.cases.progress import Progress
from pulpbot.systems.crimefighters.cases.reading import CaseMistake
from pulpbot.systems.crimefighters.combat.weapons import equip, weapon_names
from pulpbot.systems.crimefighters.fight.placing import Placing
from pulpbot.systems.crimefighters.fight.state import Fight
from pulpbot.systems.crimefighters.figures.basics import Weapon
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.person import Learned
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import dotted, lines
from pulpbot.words.units import HOUR
from pulpbot.world.naming import add_npcs, bring_into_view
from pulpbot.world.npcs import announce_arrival
from pulpbot.world.sheets import Sheet


def _weapon(game: Game, member: Member, typed: str) -> Weapon:
    try:
        return weapon_names(game).pick(typed, "weapon")
    except Refusal:
        expected = f"expected one weapon from /rules weapons or /weapon add, such as “Colt .45”, not “{typed}”"
        raise CaseMistake(f"cast “{member.name}”, weapons", expected) from None


def _npc(game: Game, member: Member) -> Character:
    npc = Character(
        name=member.name,
        true_name=member.true_name or "",
        accuracy_left=member.accuracy,
        accuracy_right=member.accuracy,
        hand=member.hand,
        side=member.side,
        given_melee=member.melee,
        given_strike_die=member.strike_die,
        hit_points=member.hit_points,
        willpower=member.willpower,
        agility=member.agility,
        good_driver=member.driver == "good",
        skills=[Learned(skill="Driving")] if member.driver == "race" else [],
    )
    for typed in reversed(member.weapons):
        carried = equip(npc, _weapon(game, member, typed))
        carried.count = member.knives if carried.weapon.kind == "knife" else 1
    if member.wounded:
        npc.wounds.limbs.append(member.wounded)
    return npc


def load_cast(game: Game, case: Case, progress: Progress) -> None:
    for member in case.cast:
        npcs = [_npc(game, member) for _ in range(member.count)]
        add_npcs(game, npcs, hidden=True)
        ids = [npc.id for npc in npcs]
        for name in sorted(member.answers_to):
            progress.cast.setdefault(name, []).extend(ids)
        progress.sides |= dict.fromkeys(ids, member.side)
        progress.found_unconscious += ids if member.unconscious else []


def knock_out(progress: Progress, arriving: Sequence[Sheet]) -> None:
    """Those who are found unconscious, however they are first brought on."""
    for person in arriving:
        if isinstance(person, Character) and person.id in progress.found_unconscious:
            progress.found_unconscious.remove(person.id)
            person.wounds.out_for = HOUR


def bring_on(turn: Turn, progress: Progress, people: Sequence[Character]) -> None:
    """A timer may do this during a player's command, so nothing here goes to whoever asked."""
    arriving = [person for person in people if person.hidden]
    if not arriving:
        return
    bring_into_view(turn.game, arriving)
    knock_out(progress, arriving)
    for person in arriving:
        person.side = person.side or progress.side_of(person)
        for fight in turn.game.all(Fight):
            Placing().apply(turn.game, fight, person)
    announce_arrival(turn, arriving)
    turn.tell(GM, lines(*map(_at_a_glance, arriving)))


def _at_a_glance(person: Character) -> str:
    return dotted(f"**{person.gm_name}**", f"HP {person.hit_points_left}", *map(str, person.weapons))
