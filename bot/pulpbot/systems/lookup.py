"""`/rules`: looking a rule up in any system."""

from pulpbot.game.action import Action
from pulpbot.game.messages import Button
from pulpbot.game.rolls import reveal_button
from pulpbot.game.rulebook import Topic, topic_names
from pulpbot.game.text import quoted
from pulpbot.game.turn import Turn
from pulpbot.systems.catalog import TOPICS

TOPIC_NAMES = topic_names(TOPICS)
MOST_OFFERED = 5


def _button(topic: Topic) -> Button:
    return Button(label=topic.entry.title, action=LookUpRule(topic=topic.entry.title))


class LookUpRule(Action):
    anywhere = True

    topic: str

    def resolve(self, turn: Turn) -> None:
        found = TOPIC_NAMES.matches(self.topic)
        if len(found) == 1:
            topic = found[0]
            related = [
                other for other in TOPICS if other.system is topic.system and other.entry.title in topic.entry.related
            ]
            share = reveal_button(topic.card, "Show the table", gm_only=False)
            turn.show(topic.card, share, *map(_button, related), replaces=True)
        elif near := found or TOPIC_NAMES.nearest(self.topic):
            turn.show(
                f"No one rule is called {quoted(self.topic)}. The nearest are:", *map(_button, near[:MOST_OFFERED])
            )
        else:
            turn.show(
                f"No rule is called {quoted(self.topic)}. Try `/rules shooting`, or pick from the list as you type."
            )
