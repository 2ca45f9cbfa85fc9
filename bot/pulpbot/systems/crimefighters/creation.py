"""Making heroes and NPCs."""

from pulpbot.core.action import Action, GMAction
from pulpbot.core.messages import GM, TABLE, Button
from pulpbot.core.turn import Turn
from pulpbot.dice import throw
from pulpbot.systems.crimefighters.combat.weapons import equip, weapon_names
from pulpbot.systems.crimefighters.figures.basics import CHARACTERS, Hand, HeroType
from pulpbot.systems.crimefighters.money.spending import PickWeapon
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.contacts import roll_contacts
from pulpbot.systems.crimefighters.people.person import ATTRIBUTES, SIDES
from pulpbot.systems.crimefighters.people.portable import better_hand
from pulpbot.systems.crimefighters.people.sheet import contact_ratings, screen_lines, sheet_card
from pulpbot.systems.crimefighters.powers.using import ShowPower
from pulpbot.systems.crimefighters.skills.shop import BuySkills
from pulpbot.words.names import plain_names, split_list
from pulpbot.words.text import dotted, lines, listed, one_line
from pulpbot.world.naming import add_hero, add_npcs
from pulpbot.world.npcs import announce_arrival, reveal_npcs_button

WITH_BONUS = ("physical_power", "mental_aptitude", "accuracy_right", "agility")


def _roll_hit_points(turn: Turn, hero: Character) -> str:
    hero.hit_die = turn.dice.roll(8)
    hero.hit_points = hero.base_hit_points + hero.hit_die
    return f"HP {hero.base_hit_points} + {hero.hit_die} on the d8"


def _introduce(turn: Turn, hero: Character, working: str) -> None:
    hero.hand = better_hand(hero)
    hero.contacts = roll_contacts(hero.type, turn.dice, turn.secret_dice)
    turn.tell(
        TABLE,
        sheet_card(hero, working),
        Button(label="Buy skills", action=BuySkills(who_id=hero.id), style="main"),
        Button(label="Pick a weapon", action=PickWeapon(who_id=hero.id)),
        *([Button(label=f"About {hero.power}", action=ShowPower(who_id=hero.id))] if hero.power else []),
    )
    lucky = f"{hero} has the Luck power: roll it each adventure with `/luck roll`." * (hero.power == "Luck")
    turn.tell(GM, lines(f"**{hero}**'s contact ratings: {contact_ratings(hero)}.", lucky))


class RollCharacter(Action):
    name: str
    type: HeroType = "pragmatist"

    def resolve(self, turn: Turn) -> None:
        hero = add_hero(turn, Character(name=self.name, type=self.type))
        working = []
        for attribute, name in ATTRIBUTES.items():
            face = turn.dice.roll(100)
            bonus = CHARACTERS.bonus.at(face).add if attribute in WITH_BONUS else 0
            setattr(hero, attribute, face + bonus)
            if bonus:
                working.append(f"{name} {face} + {bonus}")
        working.append(_roll_hit_points(turn, hero))
        hero.money = throw(CHARACTERS.starting_money, turn.dice).total
        if turn.dice.roll(100) <= CHARACTERS.power_chance:
            hero.power = CHARACTERS.powers[turn.dice.roll(10) - 1]
        _introduce(turn, hero, dotted(*working))


class CreateCharacter(Action):
    name: str
    # In the order of ATTRIBUTES, and final.
    scores: tuple[int, ...]
    hit_points: int | None = None
    type: HeroType = "pragmatist"
    power: str | None = None
    money: int | None = None

    def resolve(self, turn: Turn) -> None:
        hero = add_hero(turn, Character(name=self.name, type=self.type))
        for attribute, score in zip(ATTRIBUTES, self.scores, strict=True):
            setattr(hero, attribute, score)
        if self.power:
            hero.power = plain_names([*CHARACTERS.powers, "none"]).pick(self.power, "power").replace("none", "")
        working = ""
        if self.hit_points is None:
            working = _roll_hit_points(turn, hero)
        else:
            hero.hit_points = self.hit_points
        hero.money = throw(CHARACTERS.starting_money, turn.dice).total if self.money is None else self.money
        _introduce(turn, hero, working)


class AddNPCs(GMAction):
    name: str
    accuracy: int = 50
    melee: int = 50
    hit_points: int = 10
    willpower: int = 50
    weapon: str = ""
    hand: Hand = "right"
    physical_power: int = 50
    strike_die: int | None = None
    defence: int = 0
    side: str = "foe"
    animal: bool = False
    count: int = 1
    hidden: bool = False
    true_name: str = ""

    def resolve(self, turn: Turn) -> None:
        weapons = [
            weapon_names(turn.game, secret_too=True).pick(typed, "weapon") for typed in _weapon_list(turn, self.weapon)
        ]
        npcs = [
            Character(
                name=self.name,
                true_name=one_line(self.true_name),
                accuracy_left=self.accuracy,
                accuracy_right=self.accuracy,
                given_melee=self.melee,
                hit_points=self.hit_points,
                willpower=self.willpower,
                hand=self.hand,
                physical_power=self.physical_power,
                given_strike_die=self.strike_die,
                defence=self.defence,
                side=SIDES[self.side],
                animal=self.animal,
            )
            for _ in range(self.count)
        ]
        for npc in npcs:
            for weapon in reversed(weapons):
                equip(npc, weapon)
        add_npcs(turn.game, npcs, self.hidden)
        if not self.hidden:
            announce_arrival(turn, npcs)
        alike = f"Likewise {listed(npc.gm_name for npc in npcs[1:])}." * (self.count > 1)
        report = lines(screen_lines(npcs[0], turn.game), alike)
        turn.show(f"Added {report}", *([reveal_npcs_button(npcs)] if self.hidden else []))


def _weapon_list(turn: Turn, typed: str) -> list[str]:
    """`Beretta and switchblade` is two weapons, but `Smith and Wesson` is one."""
    return [typed] if weapon_names(turn.game, secret_too=True).matches(typed) else split_list(typed)
