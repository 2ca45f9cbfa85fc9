"""Covers every /rules entry of every system."""

from collections import Counter
from pathlib import Path

import pytest
from discord import AppCommandOptionType as Kind

from pulpbot.chat.layout import EMBED_LENGTH
from pulpbot.practice.options import find_command, read_value, split_options
from pulpbot.practice.script import Speaker
from pulpbot.systems.catalog import SYSTEMS, TOPICS
from pulpbot.systems.lookup import TOPIC_NAMES


def test_every_entry_fits_one_embed_and_credits_its_source():
    for topic in TOPICS:
        assert len(topic.card.text) <= EMBED_LENGTH, topic.entry.title
        assert topic.system.credit in topic.card.text
        assert len(topic.entry.title) <= 80, "it must fit on a button"


def test_every_entry_is_found_by_its_own_title():
    assert [topic.entry.title for topic in TOPICS if TOPIC_NAMES.matches(topic.entry.title) != [topic]] == []


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)
def test_entries_name_real_tables_and_neighbours(system):
    entries = [topic.entry for topic in TOPICS if topic.system is system]
    titles = Counter(entry.title for entry in entries)
    assert set(titles.values()) == {1}
    assert {title for entry in entries for title in entry.related} - set(titles) == set()
    assert {table for entry in entries for table in entry.tables} - set(system.tables) == set()


async def test_every_example_is_a_real_command(game):
    commands = game.table.server.commands(Speaker("gm"))
    for example in filter(None, (topic.entry.example for topic in TOPICS)):
        name, rest = find_command(example, commands)
        options = commands[name]
        typed = split_options(rest, options, example)
        assert {option for option in options if options[option].get("required")} <= set(typed), example
        for option, value in typed.items():
            if options[option]["type"] != Kind.attachment.value:
                read_value(options[option], value, Path())


async def test_a_rule_is_private_until_it_is_shown(game):
    assert "neck/head" in await game.refused("p1> /rules  HIT-locaton ")
    assert "neck/head" in (await game.play("p1> click Show the table")).public
    assert "No rule is called" in await game.refused("p1> /rules qqqqzzzz")
