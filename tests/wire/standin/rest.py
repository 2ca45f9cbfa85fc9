"""The REST API: the routes that the bot uses, Discord's rules for interactions, and failures on request."""

import asyncio
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass

from aiohttp import web

from tests.wire.standin import payloads
from tests.wire.standin.exchange import EPHEMERAL, Sent

TOKEN = "standin.token.for-loopback-only"
PREFIX = "/api/v10"
FIRST_RESPONSE_SECONDS = 3


@dataclass
class Fault:
    """Requests whose "METHOD /path" matches wait for any `gate`, and then fail with any `status`."""

    pattern: str
    status: int | None = None
    code: int = 0
    times: float = float("inf")
    gate: asyncio.Event | None = None
    hits: int = 0
    # Discord's account of what is wrong with a body, field by field.
    errors: dict | None = None


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    body: dict | list | None
    query: tuple


class Body(dict):
    """A JSON body that came with `files`."""

    files: dict


class RefusedError(Exception):
    """Holds an HTTP status, one of Discord's error codes, and any `errors`."""


class Rest:
    def __init__(self, gateway, shards):
        self.shards = shards
        self.sessions_left = 1000
        self.exchanges = {}
        # What the bot posted by itself, by channel.
        self.channels = defaultdict(list)
        self.syncs = []
        self.commands = []
        self.dms_opened = []
        self.faults = []
        self.application = payloads.application()
        # Set this to a list, and every request is added to it.
        self.requests = None
        # The members of each, by an id just above its server's.
        self.private_threads = {}
        self.files = []
        self.files_url = ""
        self._gateway = gateway

    def routes(self):
        original = "/webhooks/{app}/token{interaction}/messages/@original"
        table = [
            ("GET", "/users/@me", lambda body: payloads.user(payloads.BOT_ID)),
            ("GET", "/oauth2/applications/@me", lambda body: self.application),
            ("GET", "/gateway/bot", self._gateway_bot),
            ("GET", "/applications/{app}/commands", lambda body: self.commands),
            ("PUT", "/applications/{app}/commands", self._sync),
            ("POST", "/interactions/{interaction}/{token}/callback", self._callback),
            ("POST", "/webhooks/{app}/token{interaction}", self._follow_up),
            ("PATCH", original, self._edit_original),
            ("GET", original, lambda body, interaction: self._message(self._acknowledged(interaction).original)),
            ("POST", "/users/@me/channels", self._open_dm),
            ("POST", "/channels/{channel}/messages", self._post),
            ("PATCH", "/channels/{channel}/messages/{message}", self._edit),
            ("GET", "/channels/{channel}", self._channel),
            ("GET", "/channels/{channel}/thread-members/{user}", self._thread_member),
            ("GET", "/guilds/{guild}", lambda body, guild: payloads.guild(guild) | {"channels": []}),
            ("GET", "/guilds/{guild}/members/{user}", lambda body, guild, user: payloads.member(payloads.Seat(user))),
        ]
        return [web.route(method, PREFIX + path, self._serving(answer)) for method, path, answer in table]

    def keep_file(self, name, content):
        self.files.append(content)
        return payloads.File(str(len(self.files)), name, len(content), f"{self.files_url}/{len(self.files) - 1}")

    async def serve_file(self, request):
        return web.Response(body=self.files[int(request.match_info["number"])])

    def _serving(self, answer):
        async def serve(request):
            try:
                body = await _body(request)
                if self.requests is not None:
                    path = request.path.removeprefix(PREFIX)
                    self.requests.append(Request(request.method, path, body, tuple(request.query)))
                await self._admit(request)
                ids = {name: int(value) for name, value in request.match_info.items() if name not in ("app", "token")}
                return _json(answer(body, **ids))
            except RefusedError as error:
                status, code, errors, *_ = *error.args, None
                return _json({"message": "Refused", "code": code, "errors": errors, "retry_after": 0.05}, status)
            except ConnectionError:
                return web.Response(status=400)

        return serve

    async def _admit(self, request):
        if "interaction" not in request.match_info and request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise RefusedError(401, 0)
        for fault in list(self.faults):
            line = f"{request.method} {request.path.removeprefix(PREFIX)}"
            if fault.hits < fault.times and re.search(fault.pattern, line):
                fault.hits += 1
                if fault.gate:
                    await fault.gate.wait()
                if fault.status:
                    raise RefusedError(fault.status, fault.code, fault.errors)

    def _gateway_bot(self, body):
        limit = {"total": 1000, "remaining": self.sessions_left, "reset_after": 3_600_000, "max_concurrency": 1}
        return {"url": self._gateway.url, "shards": self.shards, "session_start_limit": limit}

    def _sync(self, body):
        self.syncs.append(body)
        self.commands = [{"id": str(n), "application_id": str(payloads.BOT_ID), **c} for n, c in enumerate(body, 1)]
        return self.commands

    def _callback(self, body, interaction):
        exchange, kind, data = self.exchanges[interaction], body["type"], body.get("data") or {}
        if exchange.callback:
            raise RefusedError(400, 40060)
        if exchange.expired or time.perf_counter() - exchange.asked_at > FIRST_RESPONSE_SECONDS:
            raise RefusedError(404, 10062)
        _check_limits(data)
        exchange.callback = kind
        sent = exchange.original = exchange.source if kind in (6, 7) else _sent(exchange.seat.channel, data, body)
        if kind == 7:
            _change(sent, data, body)
        if kind not in (5, 6):
            exchange.shown(sent)
        resource = {"type": kind, "message": self._message(sent)} if kind in (4, 7) else None
        return {"interaction": {"id": str(interaction), "type": 2}, "resource": resource}

    def _acknowledged(self, interaction):
        exchange = self.exchanges[interaction]
        if exchange.expired or not exchange.callback:
            raise RefusedError(404, 10015)
        return exchange

    def _follow_up(self, body, interaction):
        exchange = self._acknowledged(interaction)
        if exchange.callback == 5 and not exchange.replies:
            # It takes the place of "thinking…", and that message's privacy, whatever it asked for.
            return self._edit_original(body, interaction)
        if exchange.seat.user_installed and len(exchange.replies) > 5:
            raise RefusedError(400, 40094)
        _check_limits(body)
        exchange.shown(sent := _sent(exchange.seat.channel, body, body))
        return self._message(sent)

    def _edit_original(self, body, interaction):
        exchange = self._acknowledged(interaction)
        _change(exchange.original, body, body)
        exchange.shown(exchange.original)
        return self._message(exchange.original)

    def _open_dm(self, body):
        user = int(body["recipient_id"])
        self.dms_opened.append(user)
        return {"id": str(payloads.dm_channel(user)), "type": 1, "recipients": [payloads.user(user)]}

    def _post(self, body, channel):
        _check_limits(body)
        if body.get("enforce_nonce"):
            for earlier in self.channels[channel][-5:]:
                if earlier.body.get("nonce") == body["nonce"]:
                    return self._message(earlier)
        self.channels[channel].append(sent := _sent(channel, body, body))
        return self._message(sent)

    def _edit(self, body, channel, message):
        for sent in self.channels[channel]:
            if sent.id == message:
                _change(sent, body, body)
                return self._message(sent)
        raise RefusedError(404, 10008)

    def _channel(self, body, channel):
        if channel - 1 in self._gateway.guilds:
            return payloads.channel(payloads.Seat(0, channel - 1))
        if channel in self.private_threads:
            return payloads.channel(payloads.Seat(0, channel >> 22 << 22, thread=channel)) | {"type": 12}
        raise RefusedError(404, 10003)

    def _thread_member(self, body, channel, user):
        if user not in self.private_threads[channel]:
            raise RefusedError(404, 10007)
        return {"id": str(channel), "user_id": str(user), "join_timestamp": payloads.JOINED, "flags": 0}

    def _message(self, sent):
        files = [self.keep_file(name, content) for name, content in sent.files.items()]
        return payloads.message(sent.id, sent.channel, sent.body, files)


async def _body(request):
    if request.content_type.startswith("multipart/"):
        form = await request.post()
        body = Body(json.loads(form["payload_json"]))
        body.files = {part.filename: part.file.read() for name, part in form.items() if name != "payload_json"}
        return body
    return await request.json() if request.can_read_body else None


def _json(data, status=200):
    # discord.py wants this content type with no charset, and takes a 429 without `Via` for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 standin"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _sent(channel, body, request):
    return Sent(channel, body, files=getattr(request, "files", {}))


def _change(sent, body, request):
    _check_limits(body)
    if "attachments" in body:
        sent.files = getattr(request, "files", {})
    flags = body.get("flags", sent.flags) & ~EPHEMERAL | sent.flags & EPHEMERAL
    sent.body = sent.body | body | {"flags": flags}
    sent.edits += 1


def _check_limits(body):
    embeds = [(embed.get("title", ""), embed.get("description", "")) for embed in body.get("embeds") or []]
    ids = [control["custom_id"] for row in body.get("components") or [] for control in row.get("components", [])]
    whole = "".join(title + text for title, text in embeds)
    limits = [(body.get("content") or "", 2000), (whole, 6000), (whole.encode(), 10_000)]
    limits += [limit for title, text in embeds for limit in ((title, 256), (text, 4096))]
    if len(ids) != len(set(ids)) or any(len(text) > most for text, most in limits):
        raise RefusedError(400, 50035)
