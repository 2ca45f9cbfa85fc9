"""A hero leaving play, coming back, or passing to another player."""

from pulpbot.core.action import Action, GMAction
from pulpbot.core.messages import TABLE, Button
from pulpbot.core.turn import Asker, Turn
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import listed, mention
from pulpbot.world.naming import need_room_for_hero, rename_and_warn
from pulpbot.world.options import Who
from pulpbot.world.sheets import Sheet, acting_sheet, find_sheets, retired_sheets

_MOST_BUTTONS = 20


def _may_recall(asker: Asker, sheet: Sheet) -> bool:
    return asker.is_gm or sheet.owner == asker.caller.user_id


def _recall_button(sheet: Sheet) -> Button:
    return Button(label=f"Bring back {sheet.name}", action=RecallSheet(sheet=sheet.id))


def recall_buttons(asker: Asker) -> list[Button]:
    return [_recall_button(each) for each in retired_sheets(asker.game) if _may_recall(asker, each)][-_MOST_BUTTONS:]


class RetireSheet(Action):
    who: Who = None

    def resolve(self, turn: Turn) -> None:
        sheet = acting_sheet(turn, Sheet, self.who)
        if sheet.is_npc:
            raise Refusal(f"{sheet.gm_name} is an NPC. Use `/npc remove`.")
        sheet.retired = True
        turn.tell(TABLE, f"**{sheet}** retires.", _recall_button(sheet))


class RecallSheet(Action):
    sheet: int

    def resolve(self, turn: Turn) -> None:
        sheet = turn.game.get(Sheet, self.sheet)
        if sheet is None or sheet.owner is None or not sheet.retired:
            raise Refusal("That hero is not in retirement. See who is: `/character list`.")
        if not _may_recall(turn, sheet):
            raise Refusal(f"Only {mention(sheet.owner)} or the GM can bring {sheet} back.")
        need_room_for_hero(turn.game, sheet.owner)
        rename_and_warn(turn, sheet, sheet.name, advice="They must `/character rename` first.")
        sheet.retired = False
        turn.tell(TABLE, f"**{sheet}** is back.")


class GiveSheets(GMAction):
    who: str
    # None if what was typed names no one member of the server.
    user_id: int | None

    def resolve(self, turn: Turn) -> None:
        sheets = find_sheets(turn, Sheet, self.who)
        if self.user_id is None:
            raise Refusal("`owner` takes a member of this server. Type `@` and pick them, as in `value:@Ann`.")
        for sheet in sheets:
            if sheet.is_npc or sheet.owner == self.user_id:
                cause = "an NPC, and only a hero can change hands" if sheet.is_npc else "theirs already"
                raise Refusal(f"{sheet.gm_name} is {cause}. See who plays whom: `/character list`.")
            need_room_for_hero(turn.game, self.user_id)
            sheet.owner = self.user_id
        turn.tell(TABLE, f"{mention(self.user_id)} now plays {listed(f'**{sheet}**' for sheet in sheets)}.")
