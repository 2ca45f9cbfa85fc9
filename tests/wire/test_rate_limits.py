from pulpbot.referee.rate_limits import COMMANDS_A_MINUTE
from tests.wire.standin import Seat, StandIn


async def test_a_hosted_bot_refuses_a_user_past_the_rate_in_private(tmp_path):
    async with StandIn(tmp_path) as discord:
        await discord.start()
        eager, other = (Seat(user, discord.guilds[0]) for user in (7, 8))
        for _ in range(COMMANDS_A_MINUTE // 10):
            replies = [await roll for roll in [discord.slash(eager, "roll", dice="d6") for _ in range(10)]]
            assert not any(reply.private for reply in replies)
        refusal = await discord.slash(eager, "roll", dice="d6")
        assert refusal.private
        assert f"more than {COMMANDS_A_MINUTE} commands in a minute" in refusal.text
        assert not (await discord.slash(other, "roll", dice="d6")).private
