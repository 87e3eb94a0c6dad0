"""Plays a script's steps against the real bot. The replay, the demo and the tests all use it."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

from simcord import SetupError

from bot.offline import script
from bot.offline.facts import table_facts
from bot.offline.member import Member
from bot.offline.script import BadLine, Line, ReplayError
from bot.offline.server import Server
from bot.offline.transcript import Message
from rules_engine.dice import ScriptedDice, ScriptError, SeededDice


class Player:
    def __init__(self, server: Server, dice: ScriptedDice, folder: Path) -> None:
        self.server = server
        self.dice = dice
        self.folder = folder
        self.channel = server.channel("general")
        self._members: dict[int, Member] = {}

    @classmethod
    @asynccontextmanager
    async def running(cls, folder: Path, seed: int) -> AsyncIterator[Self]:
        """A player on a new server. Attachments are found from `folder`."""
        dice = ScriptedDice(then=SeededDice(seed))
        async with Server.running(dice) as server:
            yield cls(server, dice, folder)

    async def play(self, line: Line) -> list[Message]:
        """Play one line, let the scheduler do what is then due, and return what was said."""
        recorder = self.server.recorder
        recorder.line, start = line.number, len(recorder.seen)
        cursor = self.server.env.error_cursor
        with _Failures() as failures:
            try:
                await self._step(line.step)
            except Exception as error:
                failures.errors.append(error)
        recorder.forget_placeholders()
        breaches = recorder.take_breaches()
        # What the bot raised comes first: it is why an interaction went unanswered.
        for failure in (*self.server.env.errors_since(cursor), *failures.errors):
            cause = getattr(failure, "original", failure)
            if isinstance(cause, BadLine | SetupError | ScriptError):
                raise ReplayError(line.number, str(cause)) from None
            raise ReplayError(line.number, f"The bot failed: {cause!r}") from cause
        if breaches:
            raise ReplayError(line.number, f"The bot broke a rule. {' '.join(breaches)}")
        return recorder.seen[start:]

    async def facts(self) -> dict[str, Any]:
        """The state of the current channel's table."""
        parent = self.server.recorder.channels[self.channel.id].parent_id
        server = self.server
        return await table_facts(
            server.bot, server.weather, server.guild.id, self.channel.id, parent
        )

    async def _step(self, step: script.Step) -> None:
        match step:
            case script.Faces(faces):
                self.dice.push(*faces)
            case script.Move(channel, private):
                self.channel = self.server.channel(channel, private=private)
            case script.Wait(seconds):
                await self.server.wait(seconds)
            case script.Down(seconds):
                await self.server.restart(seconds)
                await self.server.wait(0)
            case script.Act(name, deed):
                with self.server.recorder.one_action():
                    await self._member(name).do(deed, self.channel, self.folder)
                await self.server.wait(0)

    def _member(self, name: str) -> Member:
        return self._members.setdefault(self.server.member(name).id, Member(self.server, name))


class _Failures(logging.Handler):
    """Collects the errors logged while it is entered. A button's exception shows nowhere else."""

    _LOGGERS = tuple(map(logging.getLogger, ("bot", "rules_engine", "discord")))

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.errors: list[BaseException] = []

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        self.errors.append(error or RuntimeError(record.getMessage()))

    def __enter__(self) -> "_Failures":
        for logger in self._LOGGERS:
            logger.addHandler(self)
        return self

    def __exit__(self, *_: object) -> None:
        for logger in self._LOGGERS:
            logger.removeHandler(self)
