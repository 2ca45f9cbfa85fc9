"""Running a chase from its card: starting it, stepping it and ending it."""

from pulpbot.core.action import Action
from pulpbot.core.messages import TABLE, Button
from pulpbot.core.state import Stored
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.cars.damage import apply_damage, damage_to, record_damage
from pulpbot.systems.crimefighters.chase.choices import OfferPaces
from pulpbot.systems.crimefighters.chase.gunplay import OfferShots
from pulpbot.systems.crimefighters.chase.state import Chase, Racer, Road, running_chase
from pulpbot.systems.crimefighters.figures.cars import VEHICLE_NAMES, DriverSkill, Weather
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.person import HINDRANCES
from pulpbot.systems.crimefighters.people.rolls import is_unseen
from pulpbot.words.refusal import Refusal
from pulpbot.words.text import dotted, lines, listed, small
from pulpbot.words.units import parse_feet, show_seconds
from pulpbot.world.clock import advance
from pulpbot.world.sheets import find_sheets

_ROADS: tuple[Road, ...] = ("straight", "corner", "traffic")
_HOW_TO_PLAY = "The GM picks the road ahead. Drivers set the pace, and anyone aboard may shoot."


def _row(turn: Turn, chase: Chase, car: Racer, place: str) -> str:
    game = turn.game
    driver = car.at_wheel(game)
    riders = listed(person for person in car.occupants(game) if person is not driver and not is_unseen(person))
    pace = car.pace if driver and not driver.is_npc and car.runs else ""
    details = small(dotted(car.damage, pace, riders and f"with {riders}"))
    # The speed out of a corner is the driver's safe speed, and so his skill.
    telltale = chase.road == "corner" and car.mph > 0 and car.skill_is_secret(turn)
    return lines(f"{place}: {car.title(game)}, {'round the corner' if telltale else f'**{car.mph:.0f} mph**'}", details)


def _show_chase(turn: Turn, chase: Chase, trend: str = "") -> None:
    gap = f"Gap **{chase.gap:,} ft**{trend and ', '}{trend}" if chase.gap else "**Side by side!**"
    elapsed = f"{show_seconds(chase.seconds)} in" * (chase.steps > 0)
    text = lines(
        dotted(gap, elapsed, chase.weather * (chase.weather != "clear")),
        _row(turn, chase, chase.quarry, "Ahead"),
        _row(turn, chase, chase.pursuer, "Behind"),
        small(_HOW_TO_PLAY) * (not chase.steps),
    )
    step = StepChase(chase=chase.id, after=chase.steps)
    turn.tell(
        TABLE,
        text,
        *(Button(label=road.title(), action=step.but(road=road), style="main") for road in _ROADS),
        Button(label="Pace", action=OfferPaces()),
        Button(label="Shoot", action=OfferShots()),
        Button(label="End chase", action=EndChase(chase=chase.id), style="danger"),
    )


class Entrant(Stored):
    """What was typed about one car of a chase. None is an option that was left out."""

    vehicle: str | None = None
    # The driver first.
    crew: str | None = None
    speed: int | None = None
    skill: DriverSkill | None = None
    loss: int | None = None

    def racer(self) -> Racer:
        if self.vehicle is None:
            raise Refusal("A chase needs two vehicles, as in `/drive chase quarry:sedan pursuer:speedster gap:100yd`.")
        return Racer(make=VEHICLE_NAMES.pick(self.vehicle, "vehicle").name)

    def apply(self, turn: Turn, car: Racer, weather: Weather, role: str) -> None:
        if self.crew:
            crew = find_sheets(turn, Character, self.crew)
            for driver in crew[:1]:
                driver.need_able(turn, despite=("fled",))
            for rider in crew[1:]:
                rider.need_able(turn, despite=tuple(why for why in HINDRANCES if why != "jailed"))
            record = None if self.vehicle else damage_to(turn.game, car)
            car.driver, car.passengers = next((driver.id for driver in crew), None), [rider.id for rider in crew[1:]]
            if record:
                record.car.driver = car.driver
        car.skill = self.skill or car.skill
        # One that sets out with no driver's name could be any vehicle of its make.
        if self.loss is not None or (self.vehicle and car.driver):
            apply_damage(turn, car, self.loss, f"{role}_slowed")
        if car.loss:
            record_damage(turn.game, car)
        car.mph *= car.runs
        if self.speed is not None:
            car.mph = self.speed
            car.check_speed(turn, weather)


class SetChase(Action):
    """Naming the vehicles starts a chase. Anything else changes the one that is running."""

    quarry: Entrant
    pursuer: Entrant
    gap: str | None = None
    weather: Weather | None = None
    traffic: int | None = None
    step_seconds: int | None = None

    def resolve(self, turn: Turn) -> None:
        turn.leave_to_any_gm()
        if self.quarry.vehicle or self.pursuer.vehicle:
            new = Chase(quarry=self.quarry.racer(), pursuer=self.pursuer.racer())
            for old in turn.game.all(Chase):
                turn.game.remove(old)
            turn.game.add(new)
        chase = running_chase(turn.game)
        chase.gap = parse_feet(self.gap, "ft") if self.gap else chase.gap
        chase.weather = self.weather or chase.weather
        chase.traffic = self.traffic or chase.traffic
        chase.step_seconds = self.step_seconds or chase.step_seconds
        self.quarry.apply(turn, chase.quarry, chase.weather, "quarry")
        self.pursuer.apply(turn, chase.pursuer, chase.weather, "pursuer")
        if both := [each for each in chase.quarry.occupants(turn.game) if each in chase.pursuer.occupants(turn.game)]:
            raise Refusal(f"{listed(each.gm_name for each in both)} cannot ride in both vehicles. Give each its crew.")
        _show_chase(turn, chase)


def _same_chase(turn: Turn, chase_id: int) -> Chase:
    turn.leave_to_any_gm()
    if chase := turn.game.get(Chase, chase_id):
        return chase
    raise Refusal("That chase is over. Start another with `/drive chase`.")


class StepChase(Action):
    part_of = Chase

    road: Road = "straight"
    chase: int
    # The steps taken when the button was made, so that a double tap is one step.
    after: int

    def resolve(self, turn: Turn) -> None:
        if turn.has_gm and not turn.is_gm:
            raise Refusal("Only the GM picks the road. A driver can press **Pace**, and anyone aboard **Shoot**.")
        chase = _same_chase(turn, self.chase)
        if chase.steps != self.after:
            raise Refusal("The chase has moved on since that card. Use the newest, or get it back: `/drive chase`.")
        before = chase.gap
        advance(turn, chase.step(turn, self.road))
        trend = "closing" if chase.gap < before else "opening" if chase.gap > before else "unchanged"
        _show_chase(turn, chase, trend)


class EndChase(Action):
    part_of = Chase

    chase: int

    def resolve(self, turn: Turn) -> None:
        chase = _same_chase(turn, self.chase)
        turn.game.remove(chase)
        gap = f"{chase.gap:,} ft apart" if chase.gap else "side by side"
        turn.tell(TABLE, f"The chase **ends** after {show_seconds(chase.seconds)}, {gap}.")
