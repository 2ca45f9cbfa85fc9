from pulpbot.systems.crimefighters.fight.steps import Step


def test_a_step_stored_without_its_defaults_keeps_its_meaning():
    stored = '{"verb":"fire"}'
    step = Step.model_validate_json(stored)
    assert {name: value for name, value in step if value} == {"verb": "fire", "shots": 1, "amount": 1, "cover": "50"}
    assert step.model_dump_json() == stored
