"""A stand-in for Discord on loopback, for `hazardbot run` as a real process.

It puts real HTTP and a real gateway socket in front of simcord's backend, so the library's own
retries and reconnections run, and adds what simcord lacks: nonces and network faults.
"""

import asyncio
import io
import json
import time
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatch

import discord
import simcord
from aiohttp import WSMsgType, web
from simcord.backend import serializers
from simcord.http.router import dispatch

from bot.interactions.responder import STOPGAP
from bot.offline import script
from bot.offline.member import Member
from bot.offline.world import World
from tests.support.discord import Said
from tests.support.process import Process, until

TOKEN = "stand-in.token"
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, ACK = 0, 1, 2, 6, 10, 11
UPDATE_MESSAGE = discord.InteractionResponseType.message_update.value


@dataclass
class Request:
    method: str
    path: str
    json: object
    at: float = field(default_factory=time.monotonic)

    @property
    def is_limited(self):
        """Whether it counts towards Discord's global rate limit, and needs the bot's token."""
        return not self.path.startswith(("/interactions/", "/webhooks/"))

    def matches(self, method, path):
        """`UPDATE` in place of a method stands for a response that edits the pressed message."""
        is_update = self.path.endswith("/callback") and self.json["type"] == UPDATE_MESSAGE
        return (method == self.method or (method == "UPDATE" and is_update)) and fnmatch(
            self.path, path
        )


@dataclass
class Fault:
    method: str
    path: str
    status: int | str
    code: int
    times: float
    applied: bool
    retry_after: float
    hits: int = 0


class StandIn(World):
    '''Discord, with one server. The `standin` fixture gives a running one.

        bot = await standin.start_bot()
        await standin.play("""
            gm: /table start rules:gurps3
            ana: /character create name:Ana
            gm: /cold weather temperature:-20F
        """)
        await bot.stop(signal.SIGTERM)
        fault = standin.inject("POST", "/channels/*/messages", "hang", applied=True)
        bot = await standin.start_bot(ahead=1800)
        await standin.until(lambda: fault.hits)
        await bot.kill()

    `messages` holds every post and edit, `requests` every REST call. Clearing `nonces` acts as
    if Discord's window for them had passed. Interactions never expire here. Posts' `embeds` and
    `files` may be "refused", and embeds also "dropped", as for want of a permission.
    A breach of `bot/offline/strict.py` fails the test as it ends.
    '''

    def __init__(self, folder, stack):
        super().__init__(_RemoteEnv(self))
        self.recorder.catch_up()
        self.folder = folder
        self.database = folder / "hazardbot.db"
        self.here = self.channel("general")
        self.requests = []
        self.nonces = {}
        self.embeds = self.files = "allowed"
        self.sessions = []
        self._stack = stack
        self._faults = []
        self._clients = {}
        self.recorder.subscribers.append(self._broadcast)

    @classmethod
    @asynccontextmanager
    async def running(cls, folder):
        async with AsyncExitStack() as stack:
            standin = cls(folder, stack)
            app = web.Application(client_max_size=25 * 2**20)
            app.router.add_get("/gateway", standin._gateway)
            app.router.add_route("*", "/api/v10{path:/.*}", standin._rest)
            runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=1)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            standin.port = runner.addresses[0][1]
            yield standin
        assert not standin.recorder.take_breaches()

    async def launch(self, ahead=0, **variables):
        """Start a bot process with these variables, and its wall clock `ahead` seconds fast."""
        variables = {"DISCORD_TOKEN": TOKEN} | variables
        arguments = "tests.support.launcher", self.port, ahead
        running = Process.running(*arguments, folder=self.folder, **variables)
        return await self._stack.enter_async_context(running)

    async def start_bot(self, ahead=0, **variables):
        """`launch`, and wait until the bot has connected to the gateway."""
        earlier = list(self.sessions)
        process = await self.launch(ahead, **variables)
        await until(lambda: process.ended or any(s not in earlier for s in self.sessions))
        assert not process.ended, process.output
        return process

    @property
    def messages(self):
        return Said(self.recorder.seen)

    def sent(self, method, path):
        """The requests so far whose path matches a pattern such as `/channels/*/messages`."""
        return [r for r in self.requests if r.matches(method, path)]

    async def until(self, condition):
        return await until(condition, lambda: repr(self.messages))

    async def play(self, *scripts):
        """Play members' lines and `in` lines of a replay script, and return what was said.

        Each line ends once its interaction is answered, so wait with `until` for any post or edit
        that follows the answer. If the bot goes away before answering, this raises `BadLine`.
        """
        start = len(self.recorder.seen)
        for line in script.parse("\n".join(scripts)):
            match line.step:
                case script.Move(channel, private):
                    self.here = self.channel(channel, private=private)
                case script.Act(name, deed):
                    client = self._clients.setdefault(name, Member(self, name))
                    await client.do(deed, self.here, self.folder)
                case _:
                    raise ValueError(f"`{line.text}` cannot be played on a real process.")
        return Said(self.recorder.seen[start:])

    def inject(self, method, path, status, *, code=0, times=1, applied=False, retry_after=0.05):
        """Answer matching requests with an HTTP status, "drop" the connection or "hang" for ever.

        With `applied`, the request takes effect first. `times` may be `math.inf`. The fault that
        is returned counts its `hits`; set its `times` to 0 to end it.
        """
        self._faults.append(Fault(method, path, status, code, times, applied, retry_after))
        return self._faults[-1]

    async def close_gateway(self, code=4000):
        """Close the bot's socket. It reconnects unless the code is fatal, as 4004 is."""
        for session in list(self.sessions):
            await session.close(code)

    def stored(self, channel):
        """The bot's messages in a channel as they now stand, oldest first."""
        kept = self.recorder.messages[self.channel(channel).id].values()
        return [message for message in kept if not message.is_ephemeral]

    async def _rest(self, request):
        method, path = request.method, request.match_info["path"]
        body, files = await _body(request)
        self.requests.append(noted := Request(method, path, body))
        if noted.is_limited and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        matching = (f for f in self._faults if noted.matches(f.method, f.path))
        fault = next((f for f in matching if f.hits < f.times), None)
        if fault is None or fault.applied:
            response = self._answer(method, path, dict(request.query), body, files)
        if fault is None:
            return response
        fault.hits += 1
        if fault.status == "drop":
            request.transport.abort()
        if fault.status in ("drop", "hang"):
            await asyncio.Event().wait()
        error = {"message": "Injected", "code": fault.code, "retry_after": fault.retry_after}
        return _json(error, fault.status)

    def _answer(self, method, path, query, body, files):
        if path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return _json({"url": self._gateway_url, "shards": 1, "session_start_limit": limit})
        if path.startswith("/channels/") and isinstance(body, dict):
            needs = ((files, self.files), (body.get("embeds"), self.embeds))
            if any(used and answer == "refused" for used, answer in needs):
                return _json({"message": "Missing Permissions", "code": 50013}, 403)
            body = body | {"embeds": []} if self.embeds == "dropped" else body
        nonce = body.get("nonce") if isinstance(body, dict) and body.get("enforce_nonce") else None
        try:
            if nonce in self.nonces:
                first = self.recorder.get_message(*self.nonces[nonce])
                return _json(serializers.message_payload(self.recorder, first))
            result = dispatch(self.recorder, method, path, json=body, params=query, files=files)
        except simcord.BackendError as error:
            return _json(error.to_json(), error.status)
        if nonce is not None:
            self.nonces[nonce] = int(result["channel_id"]), int(result["id"])
        return web.Response(status=204) if result is None else _json(result)

    @property
    def _gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        session = _Session(socket)
        session.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                operation = frame.json()["op"]
                if operation == HEARTBEAT:
                    session.send(ACK)
                elif operation == IDENTIFY:
                    self._greet(session)
                    self.sessions.append(session)
                elif operation == RESUME:
                    session.send(DISPATCH, {}, "RESUMED")
                    self.sessions.append(session)
        finally:
            session.writer.cancel()
            self.sessions = [other for other in self.sessions if other is not session]
        return socket

    def _greet(self, session):
        backend = self.recorder
        ready = {
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in backend.guilds],
            "session_id": "stand-in",
            "resume_gateway_url": self._gateway_url,
            "shard": [0, 1],
            "application": {"id": str(backend.application_id), "flags": 0},
        }
        session.send(DISPATCH, ready, "READY")
        for guild in backend.guilds.values():
            seen = backend.as_the_bot_sees(serializers.guild_create_payload(backend, guild))
            session.send(DISPATCH, seen, "GUILD_CREATE")

    def _broadcast(self, event, payload):
        # Only what the `guilds` intent receives.
        if not event.startswith(("MESSAGE_", "GUILD_MEMBER_")):
            for session in self.sessions:
                session.send(DISPATCH, payload, event)


class _Session:
    """One gateway connection. Frames are queued, since the backend emits without awaiting."""

    def __init__(self, socket):
        self._socket = socket
        self._frames = asyncio.Queue()
        self._sequence = 0
        self.writer = asyncio.create_task(self._write())

    def send(self, operation, data=None, event=None):
        self._sequence += bool(event)
        frame = {"op": operation, "d": data, "t": event, "s": self._sequence if event else None}
        self._frames.put_nowait(json.dumps(frame))

    async def close(self, code):
        """Close behind the frames that are queued: without READY, the bot has no way back.

        The socket's own `close` would hang up before the bot answered, and the code be lost.
        """
        await self._frames.join()
        await self._socket.send_frame(code.to_bytes(2), WSMsgType.CLOSE)

    async def _write(self):
        while not self._socket.closed:
            await self._socket.send_str(await self._frames.get())
            self._frames.task_done()


class _RemoteEnv(simcord.Env):
    """Lets simcord's members act, though the bot is in another process. It is never started."""

    def __init__(self, standin):
        super().__init__(bot=None)
        self._standin = standin

    async def _settle_internal(self, **_):
        *_, interaction = self.backend.interactions.values()
        await self._standin.until(
            lambda: self._has_reply(interaction) or not self._standin.sessions
        )

    def _has_reply(self, interaction):
        original = self.backend.messages[interaction.channel_id].get(interaction.message_id)
        is_stopgap = original and original.content == STOPGAP and not interaction.followup_ids
        return interaction.responded and not (interaction.loading or is_stopgap)


async def _body(request):
    if request.content_type != "multipart/form-data":
        return await request.json() if request.can_read_body else None, []
    parts = dict(await request.post())
    body = json.loads(parts.pop("payload_json"))
    return body, [discord.File(io.BytesIO(p.file.read()), p.filename) for p in parts.values()]


def _json(payload, status=200):
    # discord.py parses only this exact content type, and retries a 429 only if it has a Via.
    headers = {"Content-Type": "application/json", "Via": "stand-in"}
    return web.Response(body=json.dumps(payload).encode(), status=status, headers=headers)
