from tests.wire.standin import Seat, StandIn


async def test_it_logs_in_syncs_plays_and_stops(tmp_path):
    async with StandIn(tmp_path, guilds=3) as discord:
        bot = await discord.start()
        [commands] = discord.rest.syncs
        assert {"roll", "gm", "fight"} <= {command["name"] for command in commands}
        seat = Seat(7, discord.guilds[2])
        assert "**5**" in (await discord.slash(seat, "roll", dice="2+3d1")).text
        assert (await discord.autocomplete(seat, "rules", "topic")).body["choices"]
        sheet = await discord.slash(seat, "privacy")
        assert (await discord.press(seat, sheet, sheet.controls[0]["label"])).private
        assert await bot.stop() == 0


async def test_a_rejected_token_gets_one_sentence(tmp_path):
    async with StandIn(tmp_path) as discord:
        bot = await discord.launch(DISCORD_TOKEN="not.a.token")
        assert await bot.exit_code() == 1
        [line] = bot.log.splitlines()
        assert line.startswith("Discord rejected DISCORD_TOKEN")
        assert "not.a.token" not in line
