"""The bot as a host runs it: a process of its own."""

import asyncio
import signal
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

PULPBOT_RUN = (str(Path(sys.executable).with_name("pulpbot")), "run")


async def until(condition, seconds=30):
    """Wait for `condition()` to be true, and return it."""
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110 - what it waits on is another process
            await asyncio.sleep(0.01)
    return found


@dataclass
class BotProcess:
    process: asyncio.subprocess.Process
    log_file: Path

    @property
    def pid(self):
        return self.process.pid

    @property
    def running(self):
        return self.process.returncode is None

    @property
    def log(self):
        """Everything that it has printed."""
        return self.log_file.read_text(encoding="utf-8")

    def signal(self, number=signal.SIGTERM):
        with suppress(ProcessLookupError):
            self.process.send_signal(number)

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), 60)

    async def stop(self):
        self.signal()
        return await self.exit_code()

    async def kill(self):
        self.signal(signal.SIGKILL)
        return await self.exit_code()
