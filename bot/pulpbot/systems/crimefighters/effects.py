"""What powers and drugs are doing to someone right now."""

from pulpbot.game.state import Stored


class Effects(Stored):
    shadowed: bool = False
    invisible: bool = False
    frightened: bool = False
    stimulated: bool = False
