"""The pace: how fast each driver of a chase means to go."""

from pulpbot.core.account import answer
from pulpbot.core.action import Action
from pulpbot.core.messages import Menu, Option
from pulpbot.core.turn import Turn
from pulpbot.systems.crimefighters.chase.state import Chase, Racer, running_chase
from pulpbot.words.refusal import Refusal


def _steers(turn: Turn, car: Racer) -> bool:
    driver = car.at_wheel(turn.game)
    return turn.is_gm or not turn.has_gm or (driver is not None and driver.owner == turn.caller.user_id)


class OfferPaces(Action):
    part_of = Chase

    def resolve(self, turn: Turn) -> None:
        chase, menus = running_chase(turn.game, Chase), []
        for place, car in enumerate(chase.cars):
            top = car.handling(turn.game, chase.weather).top
            options = (
                Option(label="Fast but careful", value="careful", detail="Brakes for corners and traffic"),
                Option(label="Flat out", value="flat", detail="Brakes for nothing"),
                Option(label="Stop", value="0"),
                *(Option(label=f"Hold {mph} mph", value=str(mph)) for mph in range(10, top + 1, 10)),
            )
            if _steers(turn, car):
                label = f"{'Behind' if place else 'Ahead'}: the {car}, now {car.pace}"
                menus.append(Menu(label=label, options=options, action=SetPace(chase=chase.id, place=place)))
        if not menus:
            raise Refusal("Only a driver or the GM sets the pace. A passenger can press **Shoot**.")
        turn.show("How fast? It holds until you change it.", *menus)


class SetPace(Action):
    part_of = Chase

    chase: int
    place: int
    picked: tuple[str, ...] = ()

    def resolve(self, turn: Turn) -> None:
        chase, [pace] = running_chase(turn.game, Chase), self.picked
        car = chase.cars[self.place]
        if chase.id != self.chase or not _steers(turn, car):
            raise Refusal("That menu is out of date. Press **Pace** on the newest card.")
        if not car.runs:
            raise Refusal(f"{car.title(turn.game)} is wrecked, and out of the chase.")
        car.need_driver(turn)
        car.wanted, car.careful = int(pace) if pace.isdigit() else None, pace == "careful"
        answer(turn, car.telltale(turn.game, True, f"{car.title(turn.game)}: **{car.pace}**."))
