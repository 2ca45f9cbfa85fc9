"""`/gm set`: the GM has the last word on any stored value."""

import re

from pulpbot.game.dials import Dial, Setter
from pulpbot.game.names import Names, key
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import Sheet, find_sheets
from pulpbot.game.text import lines, small
from pulpbot.game.turn import Turn


class _Fields(Names[Dial]):
    def loosely(self, typed: str) -> list[Dial]:
        """Part of an alias says too little: `owner` is not the rating of a contact who owns a nightclub."""
        if key(typed) == "name":
            raise Refusal("To change what the table calls someone: `/character rename who:Thug name:Lefty`.")
        return Names(self.things, lambda dial: [dial.name]).loosely(typed)


def dial_names(sheet: Sheet) -> Names[Dial]:
    return _Fields(sheet.dials(), lambda dial: [dial.name, *dial.aliases])


class SetValue(Setter):
    who: str
    field: str
    value: str

    def resolve(self, turn: Turn) -> None:
        report = []
        for sheet in find_sheets(turn, Sheet, self.who, hidden_too=True):
            before = self._dial(sheet)
            try:
                before.set(self.value)
            except Refusal as refusal:
                refusal.args = (f"{sheet.gm_name}: {refusal} Nothing was changed.",)
                raise
            sheet.after_setting(turn, before)
            after = next((dial for dial in sheet.dials() if dial.name == before.name), before)
            change = "stays" if after.value == before.value else f"{before.shown} →"
            report.append(f"**{sheet.gm_name}**: `{before.name}` {change} **{after.shown}**")
            if screen := sheet.screen(turn.game):
                report.append(small(screen[1].split("\n")[0]))
        turn.show(lines(*report))

    def _dial(self, sheet: Sheet) -> Dial:
        if key(self.field) == "hitpoints" and re.match(r"\W*[-+−–]", self.value):
            raise Refusal("Which hit points? Use `field:hp` to wound or heal, or `field:max_hp` for the maximum.")
        try:
            return dial_names(sheet).pick(self.field, "field")
        except Refusal as refusal:
            raise Refusal(lines(str(refusal), sheet.new_field_hint)) from None
