"""Who gets to see what a fighter does."""

from pulpbot.game.messages import GM, TABLE, player
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.character import Character


def is_unseen(character: Character) -> bool:
    return character.hidden or character.effects.invisible


def narrate(turn: Turn, character: Character, text: str) -> None:
    turn.tell(GM if is_unseen(character) else TABLE, text)
    if character.effects.invisible and character.owner and character.owner not in turn.game.header.gms:
        turn.tell(player(character.owner), text)
