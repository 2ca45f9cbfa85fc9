"""Each kind of message over the wire, and every request held to Discord's own description of its API."""

import json
from copy import deepcopy
from dataclasses import replace

import pytest
import pytest_asyncio
from discord import Client, Intents, Interaction
from discord.http import Route

from pulpbot.chat.sight import Sight
from tests.hosting.trying import doctor_in, use_every_control
from tests.play import SCRIPTS, open_game
from tests.wire.openapi import faults_of, needs_description, operation_of
from tests.wire.standin import Seat, StandIn, dm_channel, payloads, until
from tests.wire.standin.rest import PREFIX, TOKEN

pytestmark = pytest.mark.asyncio(loop_scope="module")


def offering(label, messages):
    return until(lambda: next((sent for sent in reversed(messages) if label in str(sent.controls)), None), 20)


def saying(words, messages):
    return until(lambda: next((sent for sent in messages if words in sent.text), None), 20)


async def sees_from_a_dm(discord, user, place):
    """As a process that does not run the place's shard, and so has to ask for everything."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Route, "BASE", discord.api_url)
        async with Client(intents=Intents(guilds=True)) as client:
            await client.login(TOKEN)
            typed = payloads.interaction(1, 2, Seat(user), {})
            return await Sight(Interaction(data=typed, state=client._connection)).can_see(place)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def evening(tmp_path_factory):
    """The stand-in and what was seen on it. Every control is used after a restart."""
    async with StandIn(tmp_path_factory.mktemp("host")) as discord:
        discord.rest.requests, seen = [], {}
        gm, player = Seat(1, discord.guilds[0]), Seat(2, discord.guilds[0])
        bot, table, dms = await discord.start(), discord.posted(gm.channel), discord.posted(dm_channel(gm.user))
        await discord.slash(gm, "gm claim")
        hero = await discord.slash(player, "character roll", name="Dan")
        seen["secret"] = await discord.slash(gm, "gm roll", dice="d1+730")
        seen["secret by DM"] = await saying("**731**", dms)
        seen["typed in a DM"] = await discord.slash(Seat(gm.user), "npc add", name="Thug")
        await saying("Thug", table)
        await discord.autocomplete(player, "rules", "topic")
        pages = await discord.slash(player, "help")
        shop = await discord.press(player, hero, "Buy skills")
        assert await bot.stop() == 0
        await discord.start()

        discord.press(Seat(gm.user), seen["secret by DM"], "Reveal")
        seen["revealed"] = await saying("**731**", table)
        await discord.press(player, pages, "More help", [pages.controls[0]["options"][0]["value"]])
        menu = next(control for control in shop.controls if control.get("max_values", 1) > 1)
        seen["picked"] = [option["value"] for option in menu["options"][:2]]
        seen["bought"] = await discord.press(player, shop, menu["placeholder"], seen["picked"])

        seen["picture"] = await discord.slash(player, "character sheet", picture=True)
        seen["file"] = await discord.slash(player, "character export")
        [attached] = [discord.rest.keep_file(*file) for file in seen["file"].files.items()]
        await discord.slash(replace(player, user=3), "character import", file=attached, name="Twin")
        seen["heroes"] = await discord.slash(gm, "character list")

        await discord.slash(gm, "fight start", surprise="none")
        form = await discord.press(player, await offering("Other…", table), "Other…")
        seen["declared"] = await discord.submit(player, form, actions="wait 4s")
        await discord.slash(gm, "character rename", name="Zed", who="Dan")
        await until(lambda: any(sent.edits for sent in table), 20)

        discord.rest.private_threads[thread := gm.channel + 1] = {gm.user}
        seen["in the thread"] = [await sees_from_a_dm(discord, seat.user, thread) for seat in (gm, player)]

        doctor = await doctor_in(discord, gm.channel)
        await use_every_control(discord, gm)
        assert await doctor.exit_code() == 0, doctor.log
        yield discord, seen


async def test_a_secret_is_private_and_its_dm_has_a_button_that_outlives_the_process(evening):
    _, seen = evening
    assert (seen["secret"].private, "**731**" in seen["secret"].text) == (True, True)
    assert seen["secret by DM"].channel == seen["typed in a DM"].channel == dm_channel(1)
    assert not seen["revealed"].private


async def test_a_menu_brings_every_choice_and_a_form_its_text(evening):
    _, seen = evening
    assert [skill in seen["bought"].text for skill in seen["picked"]] == [True, True]
    assert "wait" in seen["declared"].text.lower()


async def test_discord_is_asked_who_is_in_a_private_thread(evening):
    assert evening[1]["in the thread"] == [True, False]


async def test_files_go_out_whole_and_come_back(evening):
    _, seen = evening
    [(name, png)], [embed] = seen["picture"].files.items(), seen["picture"].body["embeds"]
    assert png.startswith(b"\x89PNG")
    assert embed["image"]["url"] == f"attachment://{name}"
    assert "Dan" in embed["image"]["description"] == seen["picture"].body["attachments"][0]["description"]
    assert [json.loads(file)["sheet"]["name"] for file in seen["file"].files.values()] == ["Dan"]
    assert "Twin" in seen["heroes"].text


@needs_description
async def test_the_command_tree_and_every_kind_of_request_fit_the_description(evening):
    discord, _ = evening
    requests = {repr(request): request for request in discord.rest.requests}.values()
    assert [fault for r in requests for fault in faults_of(r.method, r.path, r.body, r.query)] == []

    # The stand-in serves only what the bot asks for, so a new kind of request has to join this evening.
    routes = [(route.method, route.path.removeprefix(PREFIX)) for route in discord.rest.routes()]
    served = {operation_of(*route)["operationId"] for route in routes}
    assert served - {operation_of(r.method, r.path)["operationId"] for r in requests} == set()
    assert {r.body["type"] for r in requests if r.path.endswith("/callback")} == {4, 5, 6, 7, 8, 9}


@needs_description
@pytest.mark.parametrize("script", ["first_evening", "pictures", "cthulhu", "train"])
async def test_whole_scenes_fit_the_description(tmp_path, script):
    async with open_game(tmp_path / "game.db") as game:
        started = len(game.table.requests)
        await game.play((SCRIPTS / f"{script}.txt").read_text(encoding="utf-8"))
        requests = game.table.requests[started:]
    assert len(requests) > 10
    assert [fault for r in requests if r.method != "PUT" for fault in faults_of(r.method, r.path, r.json)] == []


@needs_description
@pytest.mark.parametrize(
    ("holding", "place", "value"),
    [
        ("integration_types", "0 description", "x" * 101),
        ("integration_types", "0 name", ""),
        ("integration_types", "0 options", [{"type": 3, "name": f"o{n}", "description": "x"} for n in range(26)]),
        ("**731**", "data content", "x" * 2001),
        ("**731**", "data components 0 components 0 label", "x" * 81),
        ("**731**", "type", 99),
        ("More help", "data components 0 components 0 options", []),
        ("form:", "data title", "x" * 46),
        ("'type': 8", "data choices", [{"name": "x", "value": "x"}] * 26),
        ("recipient_id", "recipient_id", "someone"),
        ("nonce", "embeds", [{"title": "x" * 257}]),
    ],
    ids=lambda part: str(part)[:20],
)
async def test_the_check_notices_a_real_request_that_has_been_spoilt(evening, holding, place, value):
    request = next(request for request in evening[0].rest.requests if holding in str(request.body))
    part = body = deepcopy(request.body[:1] if isinstance(request.body, list) else dict(request.body))
    assert faults_of(request.method, request.path, body) == []
    *path, last = [int(step) if step.isdigit() else step for step in place.split()]
    for step in path:
        part = part[step]
    part[last] = value
    assert faults_of(request.method, request.path, body)


@needs_description
async def test_the_check_notices_an_unknown_route_or_parameter():
    assert faults_of("GET", "/channels/1") == []
    assert faults_of("PUT", "/channels/1")
    assert faults_of("GET", "/channels/1", query=["secrets"])
