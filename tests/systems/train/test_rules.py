from pulpbot.systems.catalog import TOPICS

TRAIN_TOPICS = [topic for topic in TOPICS if topic.system.id == "train"]


async def test_every_entry_is_found_and_its_example_plays(game):
    await game.play("p1> /train scene speed:10")
    for topic in TRAIN_TOPICS:
        assert (await game.play(f"p1> /rules {topic.entry.title}")).seen_by("p1").startswith(f"**{topic.entry.title}**")
        if topic.entry.example:
            assert (await game.play(f"p1> {topic.entry.example}")).public, topic.entry.example


def test_every_table_is_shown_and_every_link_leads_somewhere():
    entries = [topic.entry for topic in TRAIN_TOPICS]
    assert {table for entry in entries for table in entry.tables} == set(TRAIN_TOPICS[0].system.tables)
    assert {title for entry in entries for title in entry.related} <= {entry.title for entry in entries}
