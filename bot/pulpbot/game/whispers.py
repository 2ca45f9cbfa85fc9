"""A private word from the GM to one player."""

from pulpbot.game.action import GMAction
from pulpbot.game.messages import Card, player
from pulpbot.game.refusal import Refusal
from pulpbot.game.text import escape, mention
from pulpbot.game.turn import Turn


class Whisper(GMAction):
    user_id: int
    is_bot: bool
    text: str

    def resolve(self, turn: Turn) -> None:
        if self.is_bot:
            raise Refusal("A bot cannot hear a whisper. Choose a player.")
        text = escape(self.text.strip())
        if not text:
            raise Refusal("There is nothing to whisper. Try `text:You smell smoke.`")
        turn.tell(player(self.user_id), Card(title="The GM whispers", text=text))
        turn.show(f"Whispered to {mention(self.user_id)}: {text}")
