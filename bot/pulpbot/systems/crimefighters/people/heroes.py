"""Finding the heroes a reward is for. NPCs earn no experience."""

from pulpbot.core.state import Game
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.people.character import Character, CharacterAction
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import listed
from pulpbot.world.sheets import find_sheets


def living_heroes(game: Game) -> list[Character]:
    return [hero for hero in game.all(Character) if hero.in_play and not hero.is_npc]


def find_heroes(turn: Turn, typed: str) -> list[Character]:
    named = find_sheets(turn, Character, typed)
    if heroes := [hero for hero in named if not hero.is_npc]:
        return heroes
    npcs = f", not {listed(npc.gm_name for npc in named)}" * bool(named)
    raise Refusal(f"Experience is for heroes{npcs}. See who they are: `/character list`.")


class HeroAction(CharacterAction):
    def hero(self, turn: Turn) -> Character:
        hero = self.actor(turn)
        if hero.is_npc:
            raise Refusal(f"{hero.gm_name} is an NPC, and has no experience. Change a score with `/gm set`.")
        return hero

    def spender(self, turn: Turn, cost: int) -> Character:
        """The hero, having paid. What a GM lets them overspend is a gift, not a debt."""
        hero = self.hero(turn)
        if cost > hero.experience.unspent:
            turn.object(f"That takes {cost:,} XP, and {hero} has {hero.experience.unspent:,} unspent.")
        hero.experience.unspent = max(0, hero.experience.unspent - cost)
        return hero
