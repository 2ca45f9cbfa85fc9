"""Looking after sheets of any system: showing, listing, choosing, renaming, revealing and removing."""

from collections.abc import Sequence

from pulpbot.game.action import Action, GMAction
from pulpbot.game.dossiers import dossier_buttons, show_dossier
from pulpbot.game.messages import TABLE, Button, Card
from pulpbot.game.naming import bring_into_view, rename_and_warn
from pulpbot.game.owners import recall_buttons
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import (
    Seat,
    Sheet,
    acting_sheet,
    active_sheet,
    find_sheet,
    find_sheets,
    known_sheets,
    may_read,
    readable_sheet,
    retired_sheets,
)
from pulpbot.game.state import Entity
from pulpbot.game.text import dotted, escape, lines, listed, mention, small
from pulpbot.game.turn import Turn

# A case's whole cast would bury the people on stage.
MOST_HIDDEN_IN_FULL = 12


def _sheet_to_show(turn: Turn, who: str | None) -> Sheet:
    return find_sheet(turn, Sheet, who, hidden_too=True) if who else acting_sheet(turn, Sheet, None)


class ShowSheet(Action):
    who: str | None = None

    def resolve(self, turn: Turn) -> None:
        sheet = _sheet_to_show(turn, self.who)
        if not may_read(turn, sheet):
            turn.show(f"**{sheet}** is {sheet.looks}. Only the GM knows more.")
            return
        card = sheet.card(turn.game)
        share = [] if sheet.is_npc else [Button(label="Show the table", action=ShareSheet(sheet=sheet.id), once=True)]
        if turn.is_gm and (secrets := sheet.secrets(turn.game)):
            card = Card(title=card.title, text=lines(card.text, "**For your eyes only**", secrets))
        turn.show(card, *share, *dossier_buttons(sheet))


class ShareSheet(Action):
    sheet: int

    def resolve(self, turn: Turn) -> None:
        turn.tell(TABLE, readable_sheet(turn, self.sheet).card(turn.game))


class ShowSheetAsPicture(Action):
    slow = True

    who: str | None = None

    def resolve(self, turn: Turn) -> None:
        show_dossier(turn, _sheet_to_show(turn, self.who))


class ListHeroes(Action):
    def resolve(self, turn: Turn) -> None:
        mine = active_sheet(turn)
        rows = [
            dotted(f"**{sheet}**", mention(sheet.owner), sheet.looks, "your active character" * (sheet is mine))
            for sheet in known_sheets(turn, Sheet)
            if sheet.owner is not None
        ]
        retired = listed(retired_sheets(turn.game))
        text = lines(*rows) or "Nobody yet. Roll one: `/character roll name:Dan`."
        turn.show(
            Card(title="Characters", text=lines(text, small(retired and f"Retired: {retired}"))), *recall_buttons(turn)
        )


class UseSheet(Action):
    who: str | None = None

    def resolve(self, turn: Turn) -> None:
        sheet = acting_sheet(turn, Sheet, self.who)
        if sheet.owner != turn.caller.user_id:
            raise Refusal(f"{sheet.gm_name} is not yours. As GM, act for anyone by adding `who` to a command.")
        turn.game.one(Seat, turn.caller.user_id).active_sheet = sheet.id
        turn.show(f"You are playing **{sheet}**.")


class RenameSheet(Action):
    name: str
    who: str | None = None

    def resolve(self, turn: Turn) -> None:
        sheet = acting_sheet(turn, Sheet, self.who)
        old = escape(sheet.name)
        rename_and_warn(turn, sheet, self.name)
        sheet.numbered_by_bot = False
        if sheet.hidden:
            turn.show(f"{old} is now **{sheet.gm_name}**.")
        else:
            turn.tell(TABLE, f"{old} is now **{sheet}**.")


class ListNPCs(Action):
    def resolve(self, turn: Turn) -> None:
        npcs = [sheet for sheet in known_sheets(turn, Sheet) if sheet.is_npc]
        if turn.is_gm:
            text = lines(*(screen[1] for npc in npcs if (screen := npc.screen(turn.game))))
            turn.show(Card(title="NPCs", text=text or "None yet. Add some: `/npc add name:Thug count:3`."))
        else:
            text = lines(*(f"**{npc}** · {npc.looks}" for npc in npcs))
            turn.show(Card(title="NPCs", text=text or "Nobody in sight."))


def _npcs(turn: Turn, typed: str) -> list[Sheet]:
    named = find_sheets(turn, Sheet, typed, hidden_too=True)
    if npcs := [sheet for sheet in named if sheet.is_npc]:
        return npcs
    raise Refusal(f"{listed(named)} is not an NPC. See who is: `/npc list`.")


def announce_arrival(turn: Turn, npcs: Sequence[Sheet]) -> None:
    turn.tell(TABLE, f"{listed(f'**{npc}**' for npc in npcs)} {'appears' if len(npcs) == 1 else 'appear'}.")


def reveal(turn: Turn, npcs: Sequence[Sheet]) -> None:
    before = {sheet.id: sheet.name for sheet in turn.game.all(Sheet)}
    bring_into_view(turn.game, npcs)
    announce_arrival(turn, npcs)
    renamed = [sheet for sheet in turn.game.all(Sheet) if sheet.name != before[sheet.id]]
    if moves := listed(f"{escape(before[sheet.id])} is now {sheet.gm_name}" for sheet in renamed):
        turn.show(f"So that the numbers give nobody away, {moves}.")


class RevealNPCs(GMAction):
    who: str = ""
    ids: tuple[int, ...] = ()

    def resolve(self, turn: Turn) -> None:
        named = _npcs(turn, self.who) if self.who else [s for s in turn.game.all(Sheet) if s.id in self.ids]
        hidden = [npc for npc in named if npc.hidden]
        if not hidden:
            raise Refusal("They are not hidden. See who is: `/npc list`.")
        reveal(turn, hidden)


def reveal_npcs_button(npcs: Sequence[Sheet]) -> Button:
    return Button(label="Bring on", action=RevealNPCs(ids=tuple(npc.id for npc in npcs)))


class HideNPCs(GMAction):
    who: str

    def resolve(self, turn: Turn) -> None:
        seen = [npc for npc in _npcs(turn, self.who) if not npc.hidden]
        if not seen:
            raise Refusal("They are hidden already. Bring them on with `/npc reveal`.")
        turn.tell(TABLE, f"{listed(f'**{npc}**' for npc in seen)} {'is' if len(seen) == 1 else 'are'} out of sight.")
        for npc in seen:
            # The table knows his number by now, so he comes back under it.
            npc.hidden, npc.numbered_by_bot = True, False
        turn.show(f"Hidden: {listed(escape(npc.name) for npc in seen)}.", reveal_npcs_button(seen))


class RemoveNPCs(GMAction):
    who: str

    def resolve(self, turn: Turn) -> None:
        npcs = _npcs(turn, self.who)
        for npc in npcs:
            turn.game.remove(npc)
        turn.show(lines(f"Removed {listed(npc.gm_name for npc in npcs)}.", small("`/undo` brings them back.")))


def _both_names(sheet: Sheet) -> str:
    return escape(sheet.name) + (f" ({escape(sheet.true_name)})" if sheet.true_name else "")


class ShowScreen(GMAction):
    def resolve(self, turn: Turn) -> None:
        sections: dict[str, list[str]] = {}
        waiting = {sheet.id: sheet for sheet in known_sheets(turn, Sheet) if sheet.hidden and sheet.looks == "unhurt"}
        folded = waiting if len(waiting) > MOST_HIDDEN_IN_FULL else {}
        for entity in turn.game.all(Entity):
            if folded.get(entity.id) is not entity and (screen := entity.screen(turn.game)):
                sections.setdefault(screen[0], []).append(screen[1])
        if folded:
            sections["Hidden and unhurt"] = [dotted(*(_both_names(sheet) for sheet in folded.values()))]
        text = "\n\n".join(lines(f"__{heading}__", *rows) for heading, rows in sections.items())
        card = Card(title="GM screen", text=text or "Nothing yet. Add foes: `/npc add name:Thug count:3`.")
        turn.show(card, *([Button(label="Every NPC's numbers", action=ListNPCs())] if folded else []))
