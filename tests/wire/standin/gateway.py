"""The gateway: identify, resume and heartbeats, by shard."""

import asyncio
import json
from collections import deque

from aiohttp import web

from tests.wire.standin import payloads

HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11


class Session:
    def __init__(self):
        self.id = str(payloads.snowflake())
        self.socket = None
        self.outbox = asyncio.Queue()
        self._sequence = 0
        self._recent = deque(maxlen=1000)

    def dispatch(self, event, data):
        self._sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self._sequence, "d": data})
        self._recent.append((self._sequence, frame))
        self.outbox.put_nowait(frame)

    def attach(self, socket, outbox, seen=0):
        self.socket, self.outbox = socket, outbox
        for sequence, frame in self._recent:
            if sequence > seen:
                outbox.put_nowait(frame)


class Gateway:
    def __init__(self, guilds):
        self.guilds = guilds
        self.url = ""
        self.sessions = {}
        # Discord lets several sessions share a shard, and sends each of them everything.
        self._older = {}
        self.shard_count = 1
        self.identifies = 0
        self.resumes = 0
        # Set this, and every identify is refused with that close code.
        self.refusal = None
        # Set this, and new connections are counted in `stalled` and never greeted.
        self.stalls = False
        self.stalled = 0

    def dispatch(self, guild, event, data):
        """To the guild's shard. What has no guild goes to shard 0."""
        shard = self._shard_of(guild or 0)
        for session in [self.sessions[shard], *self._older.get(shard, [])]:
            session.dispatch(event, data)

    async def drop(self, shard=0, code=4000):
        """Events dispatched from now on reach the bot only if it resumes."""
        session = self.sessions[shard]
        session.outbox = asyncio.Queue()
        await session.socket.close(code=code)

    async def serve(self, request):
        socket, outbox = web.WebSocketResponse(timeout=1, compress=False), asyncio.Queue()
        await socket.prepare(request)
        if self.stalls:
            self.stalled += 1
        else:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        writer = asyncio.create_task(_write(socket, outbox))
        try:
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._receive(socket, outbox, **frame.json())
        finally:
            writer.cancel()
        return socket

    async def _receive(self, socket, outbox, op, d):
        if op == HEARTBEAT:
            # An instant answer can beat discord.py's own note of when it asked, and it then warns of lag.
            asyncio.get_running_loop().call_later(0.1, outbox.put_nowait, json.dumps({"op": HEARTBEAT_ACK}))
        elif op == IDENTIFY:
            self.identifies += 1
            if self.refusal:
                await socket.close(code=self.refusal)
            else:
                self._identify(socket, outbox, d.get("shard", [0, 1]))
        elif op == RESUME:
            self._resume(socket, outbox, d["session_id"], d["seq"])

    def _identify(self, socket, outbox, shard):
        shard_id, self.shard_count = shard
        if (older := self.sessions.get(shard_id)) and not older.socket.closed:
            self._older.setdefault(shard_id, []).append(older)
        session = self.sessions[shard_id] = Session()
        session.attach(socket, outbox)
        mine = [guild for guild in self.guilds if self._shard_of(guild) == shard_id]
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in mine],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": shard,
        }
        session.dispatch("READY", ready)
        for guild in mine:
            session.dispatch("GUILD_CREATE", payloads.guild(guild))

    def _resume(self, socket, outbox, session_id, seen):
        for session in self.sessions.values():
            if session.id == session_id:
                self.resumes += 1
                session.attach(socket, outbox, seen)
                session.dispatch("RESUMED", {})
                return
        outbox.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))

    def _shard_of(self, guild):
        return (guild >> 22) % self.shard_count


async def _write(socket, outbox):
    try:
        while True:
            await socket.send_str(await outbox.get())
    except ConnectionError:
        return
