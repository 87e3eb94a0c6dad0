"""The Discord client, which puts the engine, the cogs, the scheduler and delivery together."""

import asyncio
import contextlib
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Coroutine
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot import cogs, views
from bot.background.departures import Departures
from bot.background.scheduler import Scheduler
from bot.background.wallclock import SteadyClock
from bot.cogs.hazard_command import with_every_hazard
from bot.delivery.courier import Courier
from bot.interactions.exchange import Exchange
from bot.render.message import say
from bot.render.text import plain
from bot.transport.pacing import paced
from bot.views import presses
from bot.worker.pool import Worker
from bot.worker.studio import Studio
from rules_engine.dice import Dice, SeededDice
from rules_engine.engine import Engine
from rules_engine.store import Store

DEFER_AFTER = 1.5
"""Seconds of Discord's 3 that an interaction may take before it is deferred."""
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Tree(app_commands.CommandTree[discord.Client]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Answer a command that discord.py could not even hand to its cog."""
        changed = app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        if isinstance(error, app_commands.TransformerError):
            text = f"“{error.value}” does not fit there. Choose from the list that Discord offers."
        elif isinstance(error, changed):
            text = "That command has changed. Restart Discord to fetch the new one."
        else:
            return await super().on_error(interaction, error)
        if interaction.type is discord.InteractionType.application_command:
            await Exchange(interaction).say(say(plain(text)), private=True)
        return None


class HazardBot(commands.AutoShardedBot):
    engine: Engine
    courier: Courier
    scheduler: Scheduler

    def __init__(
        self,
        database: Path,
        *,
        dice: Dice | None = None,
        clock: Callable[[], float] | None = None,
        background: bool = True,
    ) -> None:
        """
        Args:
            background: Keep real time. Without it no timer runs: call `tick` as time passes.
        """
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            max_ratelimit_timeout=30,
            http_trace=paced(),
        )
        self.defer_after = DEFER_AFTER if background else None
        self.worker = Worker()
        self.studio = Studio(self.worker)
        self._database = database
        self._dice = dice or SeededDice()
        self._clock = clock or SteadyClock()
        self._background = background
        self._resources = contextlib.AsyncExitStack()

    async def setup_hook(self) -> None:
        store = await Store.open(self._database)
        self._resources.push_async_callback(store.close)
        self.engine = Engine(store, self._dice, self._clock)
        if isinstance(self._clock, SteadyClock):
            await self._clock.resume(self.engine)
            self._keep_running(self._clock.keep(self.engine))
        self._resources.callback(self.studio.close)
        self.courier = Courier(self, self.engine, self.studio)
        self._resources.push_async_callback(self.courier.close)
        self.scheduler = Scheduler(self.engine, self.courier)
        self._resources.push_async_callback(self.scheduler.waker.close)
        self._resources.push_async_callback(Departures(self, self.engine).close)
        _modules(views)
        for cog in with_every_hazard(all_cogs()):
            await self.add_cog(cog())
        if self._background:
            self._keep_running(self._schedule())

    def _keep_running(self, work: Coroutine[Any, Any, None]) -> None:
        self._resources.push_async_callback(_stop, asyncio.create_task(work))

    async def _schedule(self) -> None:
        # Until then, nobody could press a reminder's buttons, and an outage would look like a ban.
        await self.wait_until_ready()
        await self.scheduler.run()

    async def close(self) -> None:
        await self._resources.aclose()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            custom_id = cast("dict[str, str]", interaction.data)["custom_id"]
            await presses.dispatch(Exchange(interaction), custom_id)

    async def on_thread_remove(self, thread: discord.Thread) -> None:
        """discord.py would go on counting the bot as a member."""
        thread.me = None

    async def tick(self) -> bool:
        """Run what is due and deliver it. Returns whether anything was posted."""
        before = self.courier.delivered
        await self.scheduler.tick()
        if await self.scheduler.waker.settled():
            await self.scheduler.tick()
        await self.courier.drain()
        return self.courier.delivered > before

    async def next_wake(self) -> float | None:
        return await self.engine.store.next_wake(sends_after=0)


@cache
def all_cogs() -> list[type[commands.Cog]]:
    """Every cog under `bot.cogs`, so that a new one needs no entry anywhere."""
    return [
        found
        for module in _modules(cogs)
        for _, found in inspect.getmembers(module, inspect.isclass)
        if issubclass(found, commands.Cog) and found.__module__ == module.__name__
    ]


@cache
def _modules(package: ModuleType) -> list[ModuleType]:
    """Import all that is under a package."""
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    return [importlib.import_module(module.name) for module in found]


async def _stop(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
