"""The stand-in as a test sees it: start bots, type at them, and make Discord misbehave."""

import asyncio
import os

from aiohttp import web

from tests.wire.standin import payloads
from tests.wire.standin.exchange import Exchange
from tests.wire.standin.gateway import Gateway
from tests.wire.standin.process import PULPBOT_RUN, BotProcess, until
from tests.wire.standin.rest import PREFIX, TOKEN, Fault, Rest

COMMAND, PRESS, AUTOCOMPLETE, FORM = 2, 3, 4, 5


class StandIn:
    def __init__(self, folder, guilds=1, shards=1):
        """Bots run in `folder`, and keep their database there. `shards` is the number that Discord recommends."""
        self.folder = folder
        self.db = folder / "pulpbot.db"
        self.guilds = [payloads.guild_id(number) for number in range(guilds)]
        self.gateway = Gateway(self.guilds)
        self.rest = Rest(self.gateway, shards)
        self._bots = []

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.add_routes([web.get("/gateway", self.gateway.serve), *self.rest.routes()])
        app.add_routes([web.get("/files/{number}", self.rest.serve_file)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.gateway.url = f"http://{address}{PREFIX}", f"ws://{address}/gateway"
        self.rest.files_url = f"http://{address}/files"
        return self

    async def __aexit__(self, *error):
        for bot in self._bots:
            await bot.kill()
        await self._runner.cleanup()

    async def launch(self, command=PULPBOT_RUN, **settings):
        """Start a process. No setting is inherited, and none can change the two addresses."""
        inherited = {k: v for k, v in os.environ.items() if not k.upper().startswith(("DISCORD_", "PULPBOT_"))}
        addresses = {"DISCORD_API_URL": self.api_url, "DISCORD_GATEWAY_URL": self.gateway.url}
        environment = inherited | {"DISCORD_TOKEN": TOKEN, "PULPBOT_DB": str(self.db)} | settings | addresses
        log_file = self.folder / f"bot{payloads.snowflake()}.log"
        with log_file.open("wb") as log:
            process = await asyncio.create_subprocess_exec(
                *command, cwd=self.folder, env=environment, stdin=asyncio.subprocess.DEVNULL, stdout=log, stderr=log
            )
        self._bots.append(bot := BotProcess(process, log_file))
        return bot

    async def start(self, command=PULPBOT_RUN, shards=1, **settings):
        """Launch, and wait until it has connected that many shards. Commands sent from then on reach it."""
        connected = self.gateway.identifies + shards
        bot = await self.launch(command, **settings)
        await until(lambda: self.gateway.identifies >= connected or not bot.running)
        assert bot.running, bot.log
        return bot

    def slash(self, seat, command, /, seconds_ago=0, **options):
        """`seconds_ago` dates its id alone, as the host's clock would see it."""
        return self._interact(COMMAND, seat, payloads.command(command, options), seconds_ago=seconds_ago)

    def autocomplete(self, seat, command, focused, /, **options):
        """The answer's `body["choices"]` holds the suggestions."""
        return self._interact(AUTOCOMPLETE, seat, payloads.command(command, {focused: ""} | options, focused))

    def press(self, seat, sent, label, picked=(), seconds_ago=0):
        """Use the button or menu of a message whose label begins so."""
        control = next(c for c in sent.controls if (c.get("label") or c["placeholder"]).startswith(label))
        data = {"custom_id": control["custom_id"], "component_type": control["type"], "values": list(picked)}
        return self._interact(PRESS, seat, data, sent, seconds_ago)

    def submit(self, seat, form, /, **typed):
        """A list is what was picked from a menu."""
        answers = {
            k: {"type": 3, "values": v} if type(v) is list else {"type": 4, "value": v} for k, v in typed.items()
        }
        boxes = [{"type": 18, "component": {"custom_id": name, **answer}} for name, answer in answers.items()]
        return self._interact(FORM, seat, {"custom_id": form.body["custom_id"], "components": boxes})

    def fail(self, pattern, status=None, code=0, **details):
        """Make requests fail or wait, until the Fault is taken out of `rest.faults`."""
        self.rest.faults.append(fault := Fault(pattern, status, code, **details))
        return fault

    def posted(self, channel):
        return self.rest.channels[channel]

    def _interact(self, kind, seat, data, source=None, seconds_ago=0):
        exchange = Exchange(seat, source, payloads.snowflake() - (seconds_ago * 1000 << 22))
        self.rest.exchanges[exchange.id] = exchange
        payload = payloads.interaction(exchange.id, kind, seat, data)
        if source:
            payload["message"] = payloads.message(source.id, source.channel, source.body)
        self.gateway.dispatch(seat.guild, "INTERACTION_CREATE", payload)
        return exchange
