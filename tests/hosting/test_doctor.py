"""What `pulpbot doctor` finds out from Discord, here the stand-in."""

import asyncio
import re
import ssl
import subprocess

import pytest

from tests.hosting.trying import doctor_in, trial_post, use_every_control
from tests.wire.standin import PULPBOT_RUN, Seat, StandIn, dm_channel, until

DOCTOR = (PULPBOT_RUN[0], "doctor")


@pytest.fixture
async def discord(tmp_path):
    async with StandIn(tmp_path) as standin:
        yield standin


@pytest.fixture
def host(discord):
    return Seat(7, discord.guilds[0])


async def to_fix(doctor):
    status, faults = await doctor.exit_code(), re.findall("^FIX  (.*)", doctor.log, re.MULTILINE)
    assert status == bool(faults), doctor.log
    assert "Traceback" not in doctor.log
    return faults


async def test_the_trial_passes_beside_a_running_bot_and_neither_answers_for_the_other(discord, host):
    bot = await discord.start()
    doctor = await doctor_in(discord, host.channel)
    post, roll = trial_post(discord, host), await discord.slash(host, "roll", dice="d1+41")
    assert "**42**" in (await discord.press(host, roll, "Roll again")).text
    assert (await discord.press(host, post, "Pick two", ["Colt"])).text == "Pick two at once."
    uses = await use_every_control(discord, host)
    assert await to_fix(doctor) == []
    tried = "Posting, Attachments, Editing a post, Buttons after a restart, Private replies, Multi-select menus, Forms"
    assert [name for name in [*tried.split(", "), "DMs"] if f"ok   {name}.\n" not in doctor.log] == []
    assert [len(use.replies) for use in uses] == [2, 1, 0, 1]
    assert (len(discord.posted(dm_channel(host.user))), post.controls) == (1, [])
    assert "did not take" not in bot.log


async def test_the_trial_names_what_failed_and_tries_the_rest(discord, host):
    discord.fail(f"POST /channels/{dm_channel(host.user)}/", 403, 50007)
    discord.fail("POST /webhooks/", 404, 10015)
    doctor = await doctor_in(discord, host.channel)
    await use_every_control(discord, host)
    *faults, summary = await to_fix(doctor)
    dms, private = sorted(faults)
    assert dms.startswith("DMs: Discord answered 403, code 50007: allow DMs")
    assert private.startswith("Private replies: Discord answered 404, code 10015")
    assert "Forms" not in summary


async def test_what_nobody_pressed_does_not_pass(discord, host):
    *faults, _ = await to_fix(await doctor_in(discord, host.channel, "--wait", "0"))
    unused = ["Buttons after a restart", "Private replies", "Multi-select menus", "Forms", "DMs"]
    assert [fault.split(":")[0] for fault in faults] == unused


async def test_a_gateway_that_refuses_ends_the_trial_and_takes_its_buttons_away(discord, host):
    discord.gateway.refusal = 4004
    fault, _ = await to_fix(await doctor_in(discord, host.channel))
    assert fault.startswith("Connecting to the gateway")
    assert not any(sent.controls for sent in discord.posted(host.channel))


@pytest.mark.parametrize(("offset", "cure"), [(0, "Send Messages"), (5, "no such channel")])
async def test_a_channel_that_cannot_be_posted_in_ends_the_trial(discord, host, offset, cure):
    discord.fail("POST /channels/", 403, 50013)
    fault, _ = await to_fix(await doctor_in(discord, host.channel + offset))
    assert (fault.startswith("Posting:"), cure in fault, discord.gateway.identifies) == (True, True, 0)


async def test_a_refused_sync_gives_discords_reason_and_doctor_does_not_pass(discord):
    errors = {"0": {"description": {"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": "Must be shorter."}]}}}
    discord.fail("PUT /applications/", 400, 50035, errors=errors)
    bot = await discord.launch()
    assert await bot.exit_code() == 1
    assert re.fullmatch(r"Registering the commands failed.*In \w+ '\w+'.*Must be shorter\.\s*", bot.log, re.DOTALL)
    [fault] = await to_fix(await discord.launch(DOCTOR))
    assert "commands are not this release's" in fault


async def test_doctor_names_a_stale_command_and_a_default_install_without_the_bot(discord):
    await (await discord.start()).stop()
    next(command for command in discord.rest.commands if command["name"] == "roll")["options"].pop()
    discord.rest.application["integration_types_config"]["0"]["oauth2_install_params"]["scopes"].remove("bot")
    [fault] = await to_fix(doctor := await discord.launch(DOCTOR))
    assert "(/roll)" in fault
    assert "note The Add App button leaves the bot out" in doctor.log


async def test_doctor_names_an_install_type_that_is_off(discord):
    del discord.rest.application["integration_types_config"]["1"]
    [fault] = await to_fix(await discord.launch(DOCTOR))
    assert "User Install" in fault


async def test_an_untrusted_certificate_is_named_with_its_cures(discord, tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=standin -keyout key.pem -out certificate.pem"
    await asyncio.to_thread(subprocess.run, make.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", ssl=context) as server:
        discord.api_url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api/v10"
        bot, [fault] = await discord.launch(), await to_fix(await discord.launch(DOCTOR))
        await until(lambda: "try again" in bot.log)
    for said in (fault, bot.log):
        assert re.search(r"certificate of 127.0.0.1 \(self.signed.*root certificates.*clock.*proxy", said)
