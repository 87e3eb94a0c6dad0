"""A simulated Discord server with the real bot in it, on a clock that moves only when told."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.client import HazardBot
from bot.offline.facts import forecast_facts, watch_rolls
from bot.offline.weather_log import WeatherLog
from bot.offline.world import World
from bot.worker.forecasting import Answer
from rules_engine.dice import Dice

# A scheduler that is due this many times running, with no time passing, will never rest.
_RESTLESS = 1000


class _QuickEnv(simcord.Env):
    async def _settle_internal(self, *, idle: float = 0.001, **options: Any) -> None:
        """Look for the bot's work to end every millisecond. simcord's own 50 dwarf the work."""
        await super()._settle_internal(idle=idle, **options)


class Server(World):
    """The bot's database is thrown away at the end."""

    def __init__(self, database: Path, dice: Dice) -> None:
        self._database = database
        self._dice = dice
        self.rolls: list[dict[str, Any]] = []
        self.weather = WeatherLog()
        self.forecast: dict[str, Any] | None = None
        """The last one given."""
        self.bot = self._new_bot()
        super().__init__(_QuickEnv(self.bot, shard_count=1, settle_timeout=120))

    @classmethod
    @asynccontextmanager
    async def running(cls, dice: Dice) -> AsyncIterator["Server"]:
        # Without voice support installed, discord.py warns of it for every bot made.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        async with AsyncExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="hazardbot-"))
            server = cls(Path(folder, "hazardbot.db"), dice)
            stack.push_async_callback(server._stop)
            await server.env.start()
            server._watch()
            await server.bot.tree.sync()
            yield server

    async def _stop(self) -> None:
        try:
            await self.env.shutdown()
        finally:
            await self.bot.close()

    def _new_bot(self) -> HazardBot:
        return HazardBot(self._database, dice=self._dice, clock=self.now, background=False)

    def now(self) -> float:
        return self.recorder.clock.now().timestamp()

    async def tick(self) -> bool:
        with self.env.time_context():
            return await self.bot.tick()

    async def wait(self, seconds: float) -> None:
        """Let wall time pass, and wake the scheduler at each moment that it asks for."""
        end = self.now() + seconds
        overdue = 0
        while (wake := await self.bot.next_wake()) is not None and wake <= max(end, self.now()):
            overdue = overdue + 1 if wake <= self.now() else 0
            if overdue == _RESTLESS:
                raise RuntimeError("The scheduler is always due, and never gets its work done.")
            await self._advance_to(wake)
            if self.now() < wake or overdue > 1:
                # The simulated clock counts whole microseconds, and has stopped just short.
                await self.env.advance_time(1e-6)
            await self.tick()
        await self._advance_to(end)
        await self.tick()

    async def _advance_to(self, moment: float) -> None:
        await self.env.advance_time(max(0, round(moment - self.now(), 6)))

    async def restart(self, down: float) -> None:
        """Stop the bot, let `down` seconds pass, and start a new one on the same database."""
        await self.bot.close()
        await self.env.advance_time(down)
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)
        self._watch()

    def _watch(self) -> None:
        watch_rolls(self.bot, self.rolls)
        self.bot.engine.listeners.append(self.weather.note)
        self.bot.worker.listeners.append(self._note_forecast)

    def _note_forecast(self, result: object) -> None:
        if isinstance(result, Answer):
            self.forecast = forecast_facts(result)
