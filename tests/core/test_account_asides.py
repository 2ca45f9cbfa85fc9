"""Questions for the GM, and what a player is told when the table is not."""

from pulpbot.core.account import among, confide, does, figures, question, tell, withheld
from pulpbot.core.messages import ASKER, GM, TABLE, Button, player
from pulpbot.core.revealing import reveal_button
from tests.core.test_account import HERO, INVISIBLE, LURKER, OWNER, THE_GM, THUG, turn_of


def sent(turn):
    return {each.audience: (each.card.text, len(each.controls)) for each in turn.messages}


def test_the_gm_is_asked_a_question_once_and_last_even_among_the_unseen():
    turn, ask = turn_of(), question("How much?", reveal_button("6").model_copy(update={"once": False}))
    tell(turn, *among(LURKER, [ask, does(LURKER, "fires."), ask, "It hits."]))
    assert sent(turn) == {GM: ("SOMEONE fires.\nIt hits.\nHow much?", 1)}


def test_only_a_private_sheets_player_is_confided_in():
    for who, user, readers in [
        (HERO, OWNER, []),
        (THUG, THE_GM, []),
        (INVISIBLE, OWNER, [ASKER]),
        (INVISIBLE, THE_GM, [player(OWNER)]),
    ]:
        turn = turn_of(user)
        confide(turn, who, figures(who, "rolled 31"))
        assert sent(turn) == dict.fromkeys(readers, ("rolled 31", 0))


def test_the_controls_of_someone_unseen_go_to_the_gm():
    turn = turn_of()
    tell(turn, "A shot.", figures(LURKER, "rolled 31"), controls=[Button(label="Reload")], controls_of=LURKER)
    assert sent(turn) == {TABLE: ("A shot.", 0), GM: ("rolled 31", 1)}


def test_what_is_withheld_is_only_what_the_table_misses():
    assert withheld(figures(HERO, "7 damage"), figures([HERO, THUG], THUG, " is out")) == "THUG is out"
