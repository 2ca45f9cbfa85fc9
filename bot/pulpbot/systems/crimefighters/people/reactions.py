"""How strangers take to a hero, and using Presence to make up their minds for them."""

from pulpbot.game.chance import Chance
from pulpbot.game.sheets import find_sheet
from pulpbot.game.text import escape, lines, small
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.character import Character, CharacterAction
from pulpbot.systems.crimefighters.combat.weapons import onlookers
from pulpbot.systems.crimefighters.person import ORDINARY_SCORE
from pulpbot.systems.crimefighters.rolls import roll_working, tell_gm_first
from pulpbot.systems.crimefighters.tables import ENCOUNTERS


class Circumstances(CharacterAction):
    threatened: bool = False
    criminal: bool = False
    danger: bool = False
    modifier: int = 0

    def adjust(self, chance: Chance) -> Chance:
        for name, amount in ENCOUNTERS.circumstances.items():
            chance = chance.plus(name, amount, getattr(self, name))
        return chance.plus("modifier", self.modifier)


class React(Circumstances):
    presence: int | None = None

    def resolve(self, turn: Turn) -> None:
        hero = self.actor_if_any(turn)
        presence = self.presence or (hero.presence if hero else 0)
        roll = Chance("Rolled", turn.gm_or_open_dice.roll(100))
        roll = self.adjust(roll.plus(f"Presence {presence}", ENCOUNTERS.presence_bonus.at(presence).add))
        reaction = ENCOUNTERS.reactions.at(roll.total)
        outcome = f"Reaction{f' to {hero}' if hero else ''}: **{reaction.attitude}**, {reaction.meaning}."
        tell_gm_first(turn, outcome, small(roll.items + f" = **{roll.total}**" * bool(roll.modifiers)))


def spend_willpower(turn: Turn, character: Character, cost: int, on: str) -> str:
    """Returns the change, in words."""
    before = character.willpower_left
    if before < cost:
        turn.object(f"{on} costs {cost} Willpower, and {escape(character.name)} has {before} left.")
    character.willpower_spent += min(cost, max(before, 0))
    return f"Willpower {before} → {character.willpower_left}"


class UsePresence(Circumstances):
    target: str | None = None
    willpower: int | None = None

    def resolve(self, turn: Turn) -> None:
        hero = self.able_actor(turn)
        self.impress(turn, hero, "Presence", Chance("Presence", hero.presence), ENCOUNTERS.presence_cost)

    def impress(self, turn: Turn, hero: Character, means: str, presence: Chance, cost: int) -> None:
        target = find_sheet(turn, Character, self.target) if self.target else None
        theirs = self.willpower or (target.score("willpower") if target else ORDINARY_SCORE)
        chance = self.adjust(presence.plus(f"against Willpower {theirs}", presence.total - theirs))
        spent = spend_willpower(turn, hero, cost, means)
        face = turn.gm_or_open_dice.roll(100)
        on = f" on {target}" if target and not target.hidden else ""
        turn.tell(onlookers(hero), lines(f"{hero} uses **{means}**{on}.", small(spent) * (not hero.is_npc)))
        verdict = "**works**: one command will be obeyed" if face <= chance.total else "**fails**"
        tell_gm_first(turn, f"{hero}'s {means}{on} {verdict}.", roll_working(chance, face))
