from pulpbot.core.messages import GM, TABLE, player
from pulpbot.core.state import Game, Header
from pulpbot.systems.train.conditions import Conditions
from pulpbot.systems.train.riders import OwedRoll, Rider
from pulpbot.systems.train.scene import TrainScene


def scene_with(*owing):
    game = Game(1, Header(gms=[9]), {})
    scene = game.one(TrainScene)
    scene.conditions = Conditions(speed=30)
    for name, owner, step, secret in owing:
        rider = game.add(Rider(name=name, owner=owner))
        rider.move_to("roof", secret)
        game.add(OwedRoll(step=step, conditions=scene.conditions, rider_id=rider.id, secret=secret))
    return game, scene


def offered(game, scene, reader):
    return [game.get(OwedRoll, button.action.roll_id).step for button in scene.choices(game, reader)]


def test_each_reader_is_offered_their_rolls_and_only_forced_ones_are_awaited():
    game, scene = scene_with(("Ann", 1, "Fall", False), ("Bob", 2, "Stand up", False), ("Thug", None, "Fall", False))
    assert offered(game, scene, TABLE) == offered(game, scene, GM) == ["Fall", "Stand up", "Fall"]
    assert offered(game, scene, player(2)) == ["Stand up"]
    assert offered(game, scene, player(3)) == []
    assert scene.awaited(game) == [player(1), GM]


def test_a_secret_roll_shows_in_no_answer_but_the_gms():
    game, scene = scene_with(("Ann", 1, "Fall", True), ("Saboteur", None, "Reflex save", True))
    empty_game, empty = scene_with()
    for reader in (TABLE, player(1)):
        assert scene.status(game, reader) == empty.status(empty_game, reader)
        assert scene.choices(game, reader) == []
    assert scene.awaited(game) == []
    assert offered(game, scene, GM) == ["Fall", "Reflex save"]
    assert "Saboteur" in scene.status(game, GM).text
