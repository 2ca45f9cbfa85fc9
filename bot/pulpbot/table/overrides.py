"""`/gm set`: the GM has the last word on any stored value."""

import re

from pulpbot.core.turn import Turn
from pulpbot.words.names import Names, key
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import lines, small
from pulpbot.world.settables import Settable, Setter
from pulpbot.world.sheets import Sheet, find_sheets


class _Fields(Names[Settable]):
    def loosely(self, typed: str) -> list[Settable]:
        """Part of an alias says too little: `owner` is not the rating of a contact who owns a nightclub."""
        if key(typed) == "name":
            raise Refusal("To change what the table calls someone: `/character rename who:Thug name:Lefty`.")
        return Names(self.things, lambda settable: [settable.name]).loosely(typed)


def settable_names(sheet: Sheet) -> Names[Settable]:
    return _Fields(sheet.settables(), lambda settable: [settable.name, *settable.aliases])


class SetValue(Setter):
    who: str
    field: str
    value: str

    def resolve(self, turn: Turn) -> None:
        report = []
        for sheet in find_sheets(turn, Sheet, self.who, hidden_too=True):
            before = self._settable(sheet)
            try:
                before.set(self.value)
            except Refusal as refusal:
                refusal.args = (f"{sheet.gm_name}: {refusal} Nothing was changed.",)
                raise
            sheet.after_setting(turn, before)
            after = next((settable for settable in sheet.settables() if settable.name == before.name), before)
            change = "stays" if after.value == before.value else f"{before.shown} →"
            report.append(f"**{sheet.gm_name}**: `{before.name}` {change} **{after.shown}**")
            if screen := sheet.screen(turn.game):
                report.append(small(screen[1].split("\n")[0]))
        turn.show(lines(*report))

    def _settable(self, sheet: Sheet) -> Settable:
        if key(self.field) == "hitpoints" and re.match(r"\W*[-+−–]", self.value):
            raise Refusal("Which hit points? Use `field:hp` to wound or heal, or `field:max_hp` for the maximum.")
        try:
            return settable_names(sheet).pick(self.field, "field")
        except Refusal as refusal:
            raise Refusal(lines(str(refusal), sheet.new_field_hint)) from None
