import random
from dataclasses import dataclass

import pytest

from pulpbot.core.account import deed, dice_for, does, figures, joined, secret, tell, working
from pulpbot.core.messages import ASKER, GM, TABLE, player
from pulpbot.core.state import Game, Header
from pulpbot.core.turn import Caller, Turn
from pulpbot.dice.source import FairDice

THE_GM, OWNER = 1, 2


@dataclass(frozen=True)
class Someone:
    name: str
    owner: int | None = None
    is_unseen: bool = False
    is_private: bool = False

    def __str__(self):
        return self.name

    @property
    def gm_name(self):
        return self.name.upper()


HERO = Someone("Dan", OWNER)
INVISIBLE = Someone("Dan", OWNER, is_unseen=True, is_private=True)
THUG = Someone("Thug", is_private=True)
LURKER = Someone("Someone", is_unseen=True, is_private=True)


def turn_of(user=THE_GM, gms=(THE_GM,)):
    game = Game(1, Header.model_construct(gms=list(gms)), {})
    return Turn(game, Caller(user), FairDice(random.Random(1)), FairDice(random.Random(2)))


def told(*account, user=THE_GM, gms=(THE_GM,), **how):
    turn = turn_of(user, gms)
    tell(turn, *account, **how)
    return {message.audience: message.card.text for message in turn.messages}


def climb(who):
    return does(who, "climbs."), working(who, "rolled 31")


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        (HERO, {TABLE: "Dan climbs.\n-# rolled 31"}),
        (THUG, {TABLE: "Thug climbs.", GM: "THUG climbs.\n-# rolled 31"}),
        (LURKER, {GM: "SOMEONE climbs.\n-# rolled 31"}),
        (INVISIBLE, {player(OWNER): "Dan climbs.\n-# rolled 31", GM: "DAN climbs.\n-# rolled 31"}),
    ],
)
def test_who_reads_a_deed_and_its_working(who, expected):
    assert told(*climb(who)) == expected


def test_a_plain_string_goes_only_where_a_deed_does():
    assert set(told(does(LURKER, "climbs."), "It takes 3 s.")) == {GM}
    assert told(does("The clerk", "climbs."), "It takes 3 s.") == {TABLE: "The clerk climbs.\nIt takes 3 s."}


def test_a_player_is_sent_only_what_the_table_missed_of_their_own():
    account = (deed(None, "Boom."), figures(INVISIBLE, "HP 3"), figures(THUG, "HP 4", instead="He drops."))
    assert told(*account) == {player(OWNER): "HP 3", TABLE: "Boom.\nHe drops.", GM: "HP 3\nHP 4"}
    assert told(*account, user=OWNER)[ASKER] == "HP 3"


def test_figures_off_two_private_sheets_reach_neither_player():
    assert set(told(figures([INVISIBLE, THUG], "50 - 20"))) == {GM}


def test_joined_parts_leave_no_gap_where_a_secret_was():
    assert told(joined("a", secret("b"), "c")) == {TABLE: "a · c", GM: "a · b · c"}


def test_a_line_in_an_f_string_keeps_its_secret():
    assert f"{secret('luck 5')}{figures(THUG, 'HP 4', instead='hurt')}" == "hurt"


def test_a_secret_roll_is_the_gms_if_there_is_one():
    messages = told(*climb(HERO), user=OWNER, in_secret=True)
    assert set(messages) == {GM, ASKER}
    assert "31" not in messages[ASKER]
    assert set(told(*climb(HERO), user=OWNER, gms=(), in_secret=True)) == {TABLE}


@pytest.mark.parametrize(("who", "revealed"), [(LURKER, "Someone climbs."), (THUG, "-# rolled 31")])
def test_reveal_offers_what_the_table_missed_but_no_secret(who, revealed):
    turn = turn_of()
    tell(turn, *climb(who), secret("It was a trap."), reveal=True)
    [button] = turn.messages[-1].controls
    assert button.action.card.text == revealed


def test_what_the_table_does_not_hear_uses_other_dice():
    turn = turn_of()
    assert dice_for(turn, THUG) is dice_for(turn, [LURKER, HERO]) is turn.dice
    assert dice_for(turn, LURKER) is dice_for(turn, HERO, in_secret=True) is turn.secret_dice
