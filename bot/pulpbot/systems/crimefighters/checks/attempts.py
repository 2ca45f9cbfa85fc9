"""Who is making a check, whether they may, and who hears how it went."""

from collections.abc import Sequence

from pulpbot.dice.source import Dice
from pulpbot.game.messages import GM, TABLE
from pulpbot.game.rolls import reveal_button
from pulpbot.game.sheets import known_sheets
from pulpbot.game.text import escape, lines, listed, mention
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.people.reactions import tell_gm_first


def called(turn: Turn, actor: Character | None) -> str:
    """What the table calls whoever acts, with a sheet or without."""
    if actor:
        return str(actor)
    return "Someone" if turn.is_gm else mention(turn.caller.user_id)


def need_skills(turn: Turn, actor: Character | None, skills: Sequence[str], doing: str) -> None:
    """Only heroes are held to their lists: an NPC can do whatever the GM says."""
    if actor and not actor.is_npc and (lacking := [skill for skill in skills if not actor.knows(skill)]):
        turn.object(
            f"{doing} takes {listed(skills)}, and {escape(actor.name)} lacks {listed(lacking)}. "
            f"Buy it with `/character learn skill:{lacking[0]}`, or ask the GM to allow it."
        )


def need_helper(turn: Turn, actor: Character | None, skill: str, doing: str) -> None:
    heroes = [hero for hero in known_sheets(turn, Character) if not hero.is_npc and not hero.down]
    if skill and actor and not actor.is_npc and not any(hero.knows(skill) for hero in heroes):
        turn.object(f"{doing} needs someone with {skill}, and no hero has it. The GM can allow it if an expert helps.")


def dice_for(turn: Turn, actor: Character | None, secret: bool) -> Dice:
    return turn.gm_or_open_dice if secret or (actor and actor.hidden) else turn.dice


def tell_secretly(turn: Turn, actor: Character | None, deed: str, working: str) -> None:
    subject = actor.gm_name if actor else called(turn, actor)
    tell_gm_first(turn, f"{subject} {deed}.", working, revealed=f"{called(turn, actor)} {deed}.")


def tell_openly(turn: Turn, actor: Character | None, deed: str, working: str, keep_working: bool = False) -> None:
    """An NPC's working would give away his scores, so it stays with the GM."""
    outcome = f"{called(turn, actor)} {deed}."
    if actor and actor.hidden:
        tell_secretly(turn, actor, deed, working)
    elif keep_working or (actor and actor.is_npc):
        turn.tell(TABLE, outcome)
        turn.tell(GM, lines(outcome, working), reveal_button(working, "Show the working"))
    else:
        turn.tell(TABLE, lines(outcome, working))
