"""Taking a risk at speed, and the crash that may follow."""

from pulpbot.core.chance import Chance
from pulpbot.core.messages import GM, TABLE, Button
from pulpbot.core.turn import Turn
from pulpbot.dice import throw
from pulpbot.systems.crimefighters.cars.car import Car, Handling
from pulpbot.systems.crimefighters.cars.damage import RepairCar, record_damage
from pulpbot.systems.crimefighters.combat.telling import open_harm, secret_harm, tell_health
from pulpbot.systems.crimefighters.figures.cars import CARS, DISABLED, Crash, Risk, Weather
from pulpbot.systems.crimefighters.people.character import Character
from pulpbot.systems.crimefighters.people.rolls import is_unseen
from pulpbot.words.text import dotted, lines, small


def safe_speed(risk: Risk, handling: Handling) -> int:
    return handling.corner if risk.safe is None else risk.safe


def accident_chance(risk: Risk, mph: int) -> Chance:
    by_speed = risk.per_mph * mph - risk.less
    sums = f"{risk.per_mph} × " * (risk.per_mph > 1) + f"{mph} mph" + f" - {risk.less}" * bool(risk.less)
    if risk.cap is not None and by_speed > risk.cap:
        return Chance(f"Accident ({sums}, capped)", risk.cap)
    return Chance(f"Accident ({sums})", by_speed)


def take_risk(turn: Turn, car: Car, risk: Risk, weather: Weather, modifier: int = 0, chased: bool = False) -> bool:
    """Whether the car comes through. An NPC's safe speed would give away his skill, so that working is the GM's."""
    mph, safe = round(car.mph), safe_speed(risk, car.handling(turn.game, weather))
    driver, skill = car.at_wheel(turn.game), car.driver_skill(turn.game)
    secret = car.skill_is_secret(turn)
    helps = [weather * (weather != "clear"), f"{skill} driver" * (skill != "ordinary"), "damaged" * bool(car.loss)]
    reasons = f" ({', '.join(filter(None, helps))})" * (any(helps) and risk.safe is None)
    working, crashes = f"Safe up to {safe} mph{reasons}", False
    if mph > safe:
        chance = accident_chance(risk, mph).plus("modifier", modifier)
        face = (turn.secret_dice if secret else turn.dice).roll(100)
        working, crashes = dotted(working, chance.working, f"rolled {face}"), face <= chance.total
    else:
        working += ", so no roll."
    verb = "**crashes** in" if crashes else "**gets through**"
    # In a chase, a careful driver takes a corner at just the safe speed.
    speed = f" at {mph} mph" * (not (chased and secret and risk.safe is None))
    turn.tell(TABLE, lines(f"{car.title(turn.game)} {verb} {risk.place}{speed}.", small(working) * (not secret)))
    if secret:
        turn.tell(GM, small(f"**{driver.gm_name if driver else car.title(turn.game)}** at {mph} mph: {working}"))
    if crashes:
        crash(turn, car, risk.crash)
    return not crashes


def crash(turn: Turn, car: Car, modifier: int = 0) -> None:
    """The damage table, each occupant's injury, then the repair bill. It leaves the car standing."""
    mph = round(car.mph)
    roll = (
        Chance("Damage roll", turn.dice.roll(100))
        .plus(f"{mph} mph", CARS.impact.at(mph).add)
        .plus(str(car), car.vehicle.damage)
        .plus("modifier", modifier)
    )
    row = CARS.crashes.at(roll.total)
    car.mph, car.loss = 0, max(car.loss, row.loss)
    injuries = _injuries(turn, car, row) if row.injury else ["Nobody is hurt."]
    bill = throw(row.repair, turn.dice).total if row.repair else None
    repair = f" Repairs: ${bill}." if bill else ""
    record, buttons = record_damage(turn.game, car), []
    if record and bill and row.loss and car.runs:
        record.bill = (record.bill or 0) + bill
        buttons.append(Button(label=f"Repair for ${record.bill}", action=RepairCar(record=record.id, bill=record.bill)))
    outcome = f"{car.title(turn.game)} is **{row.result}**{f': {row.effect}' * bool(row.loss)}.{repair}"
    working = f"{roll.items} = **{roll.total}**" if roll.modifiers else f"{roll.source} **{roll.total}**"
    turn.tell(TABLE, lines(outcome, small(working), *injuries), *buttons)


def _injuries(turn: Turn, car: Car, row: Crash) -> list[str]:
    found = []
    driver = car.at_wheel(turn.game)
    if driver is None or is_unseen(driver):
        # To the table, a hidden driver looks just like one with no sheet.
        rolled = throw(row.injury, turn.dice)
        found.append(f"The driver takes {rolled.working} = **{rolled.total}**.")
        if driver:
            _hurt(turn, driver, rolled.total, row)
    for person in car.occupants(turn.game):
        if not is_unseen(person):
            rolled, was_down = throw(row.injury, turn.dice), person.down
            _hurt(turn, person, rolled.total, row)
            found += [f"{person} takes {rolled.working} = **{rolled.total}**.", open_harm(person, was_down)]
        elif person is not driver:
            _hurt(turn, person, throw(row.injury, turn.secret_dice).total, row)
    return found


def _hurt(turn: Turn, person: Character, damage: int, row: Crash) -> None:
    person.wound(turn, damage, lethal=row.loss == DISABLED)
    tell_health(turn, person, secret_harm(person))
