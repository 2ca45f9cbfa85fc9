"""A bullet that has hit, and the hits that wait for the GM to give their gun a damage figure."""

from dataclasses import dataclass
from fractions import Fraction

from pulpbot.core.state import Entity, Game, Stored
from pulpbot.systems.cthulhu.investigator import Investigator
from pulpbot.systems.cthulhu.tables import Location
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import dotted, escape, lines, small

MOST_WAITING = 50


@dataclass(frozen=True)
class Bullet:
    damage: str | None
    armour_factor: Fraction | None = None
    # Rolled for if None.
    location: Location | None = None
    impales: bool = False
    # Typed in place of the victim's own.
    armour: int | None = None
    capacity: int | None = None
    # The gun's name, if it has one.
    gun: str = ""


class WaitingHit(Stored):
    victim_id: int
    location: str
    bullet: Bullet


class WaitingHits(Entity):
    kind = "waiting hits"

    hits: list[WaitingHit] = []

    def add(self, hit: WaitingHit) -> None:
        if len(self.hits) >= MOST_WAITING:
            raise Refusal(
                f"{MOST_WAITING} hits already wait for their damage. "
                "Add `damage:2d6`, or the GM enters it once with `/firearms gun`."
            )
        self.hits.append(hit)

    def take_those_of(self, gun: str) -> list[WaitingHit]:
        taken = [hit for hit in self.hits if hit.bullet.gun == gun]
        self.hits = [hit for hit in self.hits if hit.bullet.gun != gun]
        return taken

    def on(self, victim: Investigator) -> list[WaitingHit]:
        return [hit for hit in self.hits if hit.victim_id == victim.id]

    def screen(self, game: Game) -> tuple[str, str] | None:
        rows = [
            dotted(f"**{victim.gm_name}**", escape(hit.location), escape(hit.bullet.gun))
            for hit in self.hits
            if (victim := game.get(Investigator, hit.victim_id)) and not victim.retired
        ]
        how = small("To roll them, use their menu in `/gm inbox`, or give the gun its `damage` with `/firearms gun`.")
        return ("Hits waiting for damage", lines(*rows, how)) if rows else None
