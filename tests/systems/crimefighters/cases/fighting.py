"""Playing one of the shipped case's fights to its end, by buttons and plain orders alone."""

import re
from dataclasses import dataclass

SEATS = {"p1": "Dan", "p2": "Vera", "p3": "Bob"}
BEGINNERS = "gm> /gm claim\n" + "".join(
    f"{seat}> /character roll name:{name}\n{seat}> /character equip weapon:Colt .45\n" for seat, name in SEATS.items()
)
# By the name of each: its scene, and what its notes tell the GM to declare.
FIGHTS = {
    "The shoot-out": ("square", ""),
    "Stop the thieves": ("professor", "gm> /fight declare prowlers flee"),
    "Past the counter": ("Shop (1)", ""),
    "The doorman": ("betting", ""),
    "Tsien, warned": ("tsien", ""),
    "The upstairs guards": ("meeting", ""),
    "Magnus": ("laboratory", ""),
}
MOST_STEPS = 60


@dataclass
class Result:
    is_over: bool
    steps: int
    # The table's summary.
    ending: str

    def lists(self, heading):
        return next((line for line in self.ending.splitlines() if line.startswith(f"**{heading}")), "")

    @property
    def heroes_down(self):
        return len(re.findall(r"HP.*(dead|incapacitated|unconscious|out for)", self.ending))


def _gms_buttons(replies):
    return next((seen.buttons for seen in reversed(replies) if seen.via != "channel" and "Next" in seen.buttons), [])


async def fight_out(game, name):
    """The heroes shoot the nearest foe, moving only for a clear shot. The GM takes whatever the buttons offer."""
    scene, opening = FIGHTS[name]
    start = f"gm> /case start name:envelope\ngm> /case scene name:{scene}\ngm> click Fight: {name}\n"
    replies = await game.play(BEGINNERS + start + opening)
    for step in range(MOST_STEPS):
        if "End fight" in replies.buttons:
            return Result(True, step, (await game.play("gm> click End fight")).public)
        waiting = replies.public.rpartition("Waiting for")[2].split("\n")[0]
        if "They flee" in replies.buttons:
            replies = await game.play("gm> click They flee")
        for _side in range(2):
            if "They attack" in _gms_buttons(replies):
                replies = await game.play("gm> click They attack")
        for seat in (seat for seat, hero in SEATS.items() if hero in waiting):
            answer = (await game.play(f"{seat}> /fight declare fire at the nearest")).seen_by(seat)
            if advice := re.search("`(move for a shot[^`]*)`", answer):
                await game.play(f"{seat}> /fight declare {advice[1]}, fire")
        replies = await game.play("gm> /fight next")
    return Result(False, MOST_STEPS, (await game.play("gm> /fight end")).public)
