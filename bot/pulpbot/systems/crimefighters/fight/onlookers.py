"""Who gets to see what a fighter does."""

from pulpbot.core.messages import GM, TABLE, player
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.people.character import Character


def is_unseen(character: Character) -> bool:
    return character.hidden or character.effects.invisible


def narrate(turn: Turn, character: Character, text: str) -> None:
    turn.tell(GM if is_unseen(character) else TABLE, text)
    if character.effects.invisible and character.owner and character.owner not in turn.game.header.gms:
        turn.tell(player(character.owner), text)
