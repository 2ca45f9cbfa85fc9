"""Walks the whole command tree, so a new command is covered as soon as it exists."""

import re

from discord import AppCommandOptionType as Kind

from tests.play import hero

# A command's first options, in order; `?` marks an optional one. More may follow them.
CONTRACT = {
    "roll": "dice label? times? show?",
    "rules": "topic",
    "help": "command?",
    "undo": "",
    **dict.fromkeys(["game new", "game settings", "gm claim", "gm inbox", "gm screen"], ""),
    **dict.fromkeys(["gm handover", "gm add", "gm whisper"], "user"),
    "gm roll": "dice label?",
    "gm set": "who field value",
    "character roll": "name type?",
    "character create": "name physical_power mental_aptitude willpower accuracy_left accuracy_right agility presence "
    "hit_points? type? power?",
    **dict.fromkeys(["character sheet", "character use", "character retire", "character skills"], "who?"),
    "character list": "",
    "character rename": "name who?",
    "character learn": "skill who?",
    "character equip": "weapon who?",
    "npc add": "name accuracy? melee? hit_points? weapon? count? hidden?",
    **dict.fromkeys(["npc list", "npc reveal", "npc remove", "presence", "encounter"], ""),
    "shoot": "weapon? target? range? cover? concealment? moving? target_moving? prone? scope? shots? hand? modifier? "
    "accuracy? who?",
    **dict.fromkeys(["reload", "unjam"], "weapon? who?"),
    "react": "who? threatened? criminal? danger? modifier?",
    "tnt light": "fuse sticks? who?",
    "tnt throw": "target? range? modifier? who?",
    "time pass": "amount",
    **dict.fromkeys(["luck roll", "luck show", "luck reveal"], "who?"),
    "luck set": "who value",
    "luck try": "idea",
}
CHOICES = {
    ("roll", "show"): "everyone only-me me-and-gm gm-only",
    ("character roll", "type"): "defender avenger pragmatist",
    ("shoot", "cover"): "none 25 50 75",
    ("shoot", "concealment"): "none brush fog smoke darkness",
    ("luck set", "value"): "good normal bad",
}
GROUPS = (Kind.subcommand.value, Kind.subcommand_group.value)


def roots(game):
    tree = game.table.bot.tree
    return [command.to_dict(tree) for command in tree.get_commands()]


def walk(nodes, prefix=""):
    """Every group, command and option, with its full name."""
    for node in nodes:
        yield prefix + node["name"], node
        yield from walk(node.get("options", []), f"{prefix}{node['name']} ")


def commands(nodes, prefix=""):
    for node in nodes:
        if any(option["type"] in GROUPS for option in node.get("options", [])):
            yield from commands(node["options"], f"{prefix}{node['name']} ")
        else:
            yield prefix + node["name"], node


def size(root):
    nodes = [node for _, node in walk([root])]
    choices = [choice for node in nodes for choice in node.get("choices", [])]
    return sum(len(n["name"] + n["description"]) for n in nodes) + sum(len(f"{c['name']}{c['value']}") for c in choices)


def short_line(name, command):
    """The command with its first option and its required ones, each given something Discord would accept."""

    def value(option):
        if option.get("choices"):
            return option["choices"][0]["value"]
        plain = {Kind.string: "Dan", Kind.boolean: "true", Kind.user: "p2", Kind.channel: "#docks"}
        return (plain | {Kind.attachment: f'"{__file__}"'}).get(Kind(option["type"]), option.get("min_value", 1))

    given = [option for place, option in enumerate(command.get("options", [])) if option["required"] or not place]
    return " ".join([f"/{name}", *(f"{option['name']}:{value(option)}" for option in given)])


async def test_every_command_is_within_discords_limits(game):
    assert 0 < len(roots(game)) <= 100
    assert {root["name"]: size(root) for root in roots(game) if size(root) > 8000} == {}
    for name, node in walk(roots(game)):
        options, choices = node.get("options", []), node.get("choices", [])
        assert re.fullmatch(r"[-_a-z0-9]{1,32}", node["name"]), name
        assert 1 <= len(node["description"]) <= 100, name
        # discord.py puts an ellipsis for a missing description, and ends one that it cut short with it.
        assert not node["description"].endswith("…"), name
        assert len(options) <= 25, name
        assert len(choices) <= 25, name
        assert not (choices and node.get("autocomplete")), name
        assert all(1 <= len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices), name
        assert node.get("max_length", 1) <= 6000, name
        required = [bool(option.get("required")) for option in options]
        assert required == sorted(required, reverse=True), name


async def test_names_options_and_choices_that_users_rely_on(game):
    found, nodes = dict(commands(roots(game))), dict(walk(roots(game)))
    for name, promised in CONTRACT.items():
        options = [option["name"] + "?" * (not option["required"]) for option in found[name].get("options", [])]
        assert options[: len(promised.split())] == promised.split(), name
    for (name, option), promised in CHOICES.items():
        assert [choice["value"] for choice in nodes[f"{name} {option}"]["choices"]] == promised.split()


async def test_every_command_marked_gm_refuses_a_player(game):
    await game.play("gm> /gm claim\n" + hero())
    marked = {name: command for name, command in commands(roots(game)) if command["description"].startswith("GM:")}
    assert {"gm screen", "npc add", "luck show", "time pass", "game settings"} <= set(marked)
    for name, command in marked.items():
        assert "Only the GM" in await game.refused(f"admin> {short_line(name, command)}"), name


async def test_every_other_command_answers_a_player(game):
    await game.play("gm> /gm claim\n" + hero())
    for name, command in commands(roots(game)):
        if not command["description"].startswith("GM:"):
            replies = await game.play(f"p1> {short_line(name, command)}")
            assert replies.seen_by("p1"), name
            assert "Only the GM can do that" not in replies.seen_by("p1"), name


async def test_no_autocomplete_offers_a_player_anyone_hidden(game):
    await game.play(f"gm> /gm claim\n{hero()}gm> /npc add name:Zorka hidden:true true_name:Zimmer")
    assert "Zorka (Zimmer, hidden)" in (await game.play("gm> complete /shoot target:z")).gm
    for name, command in commands(roots(game)):
        for option in command.get("options", []):
            if option.get("autocomplete"):
                offered = (await game.play(f"p1> complete /{name} {option['name']}:z")).seen_by("p1")
                assert not re.search("Zorka|Zimmer", offered), (name, option["name"])
