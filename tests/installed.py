"""Install Pulpbot into a new environment, and use it from outside the checkout.

`python -m tests.installed` builds and checks the wheel. Give it anything else that pip installs, such as
`git+file://$PWD`, to check that instead.
"""

import asyncio
import json
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.wire.standin import Seat, StandIn

CHECKOUT = Path(__file__).parents[1]
PIP_QUIETLY = ("--quiet", "--disable-pip-version-check")


def output(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def build_wheel(folder):
    output(sys.executable, "-m", "pip", "wheel", *PIP_QUIETLY, "--no-deps", CHECKOUT, cwd=folder)
    [wheel] = folder.glob("*.whl")
    return wheel


def install(requirement, folder):
    environment = folder / "venv"
    venv.create(environment, with_pip=True)
    constraints = CHECKOUT / "constraints.txt"
    output(environment / "bin/pip", "install", *PIP_QUIETLY, "-c", constraints, requirement, cwd=folder)
    return environment


def check_every_file_arrived(environment):
    [packages] = environment.glob("lib/python*/site-packages")
    sources = [
        path.relative_to(CHECKOUT / top)
        for top in ("bot", "cogs", "data")
        for path in (CHECKOUT / top).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    ]
    missing = [str(source) for source in sources if not (packages / source).exists()]
    assert not missing, f"Not installed: {missing}"
    print(f"All {len(sources)} files are installed.")


def check_practice_table(pulpbot, folder):
    played = output(pulpbot, "play", "--json", "--seed", "1", "--script", CHECKOUT / "docs/fight.txt", cwd=folder)
    assert any("**hits**" in json.loads(line)["text"] for line in played.splitlines()), played
    print("The practice table plays a fight.")


async def check_bot(pulpbot, folder):
    async with StandIn(folder) as discord:
        bot = await discord.start((pulpbot, "run"))
        seat = Seat(7, discord.guilds[0])
        assert "**5**" in (await discord.slash(seat, "roll", dice="2+3d1")).text
        assert "fuse" in (await discord.slash(seat, "rules", topic="tnt")).text
        assert await bot.stop() == 0, bot.log
    print("The bot connects and answers.")


def check(requirement=None):
    with TemporaryDirectory(prefix="pulpbot-installed-") as name:
        folder = Path(name)
        environment = install(requirement or build_wheel(folder), folder)
        check_every_file_arrived(environment)
        check_practice_table(environment / "bin/pulpbot", folder)
        asyncio.run(check_bot(environment / "bin/pulpbot", folder))


if __name__ == "__main__":
    check(*sys.argv[1:])
