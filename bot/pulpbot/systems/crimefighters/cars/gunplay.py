"""Shooting from one car of a chase at the other."""

from pulpbot.game.action import Action
from pulpbot.game.messages import Menu, Option
from pulpbot.game.refusal import Refusal
from pulpbot.game.sheets import own_sheets
from pulpbot.game.text import escape, lines, small
from pulpbot.game.turn import Turn
from pulpbot.systems.crimefighters.cars.chase import Chase, Racer, running_chase
from pulpbot.systems.crimefighters.character import Character
from pulpbot.systems.crimefighters.combat.shooting import Shoot
from pulpbot.systems.crimefighters.combat.weapons import find_gun


def _sides(turn: Turn, chase: Chase, shooter: Character) -> tuple[Racer, Racer]:
    """The shooter's car, and the other."""
    for own, other in (chase.cars, chase.cars[::-1]):
        if shooter in own.occupants(turn.game):
            return own, other
    raise Refusal(f"{escape(shooter.name)} is in neither vehicle. The GM seats people with `/drive chase`.")


# No name can hold two spaces together.
_AT = "  @"


class ShootInChase(Shoot):
    """A shot whose range, movement and fog come from the chase."""

    def resolve(self, turn: Turn) -> None:
        chase = running_chase(turn.game)
        own, other = _sides(turn, chase, self.actor(turn))
        scene = {
            "range": f"{chase.gap}ft",
            "moving": own.mph > 0,
            "target_moving": other.mph > 0,
            "concealment": self.concealment or ("fog" if chase.weather == "fog" else None),
        }
        Shoot.model_validate(dict(self) | scene).resolve(turn)


class OfferShots(Action):
    def resolve(self, turn: Turn) -> None:
        chase, mine = running_chase(turn.game), own_sheets(turn, Character)
        aboard = [person for car in chase.cars for person in car.occupants(turn.game) if person in mine]
        if not aboard:
            raise Refusal("You have nobody in this chase. The GM seats people: `/drive chase pursuer_crew:Dan, Vera`.")
        armed = [person for person in aboard if not person.down and any(c.weapon.is_gun for c in person.weapons)]
        if not armed:
            raise Refusal("Nobody of yours aboard can fire a gun. Take one with `/character equip`.")
        options = tuple(option for shooter in armed for option in _shots(turn, chase, shooter))
        turn.show(
            lines(f"One shot at {chase.gap:,} ft.", small("For a burst, cover or another gun: `/drive shoot`.")),
            Menu(label="Who shoots whom?", options=options, action=TakeShot()),
        )


def _shots(turn: Turn, chase: Chase, shooter: Character) -> list[Option]:
    other, gun = _sides(turn, chase, shooter)[1], find_gun(turn.game, shooter, None)
    targets = [person.name for person in other.occupants(turn.game) if turn.is_gm or not person.hidden]
    return [
        Option(
            label=f"{shooter.name} at {target or f'the {other}'}", value=f"{shooter.name}{_AT}{target}", detail=gun.name
        )
        for target in targets or [""]
    ]


class TakeShot(Action):
    picked: tuple[str, ...] = ()

    def resolve(self, turn: Turn) -> None:
        shooter, _, target = self.picked[0].partition(_AT)
        ShootInChase(who=shooter, target=target or None).resolve(turn)
