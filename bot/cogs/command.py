"""Declaring a slash command."""

import functools
import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.cogs.suggest import Suggester, autocomplete
from bot.interactions.exchange import Exchange
from rules_engine.errors import Refusal

Command = app_commands.Command[Any, ..., None]
M = TypeVar("M", bound=Callable[..., Awaitable[None]])


def command(
    name: str | None = None, /, **suggesters: Suggester
) -> Callable[[Callable[..., Awaitable[None]]], Command]:
    """Make a cog's method a command. It gets an `Exchange`, and its refusals become replies.

    The docstring's first line and its `Args:` are the descriptions that Discord shows. Each
    keyword names an option and what to suggest for it.
    """

    def declare(method: Callable[..., Awaitable[None]]) -> Command:
        @functools.wraps(method)
        async def callback(cog: Any, interaction: discord.Interaction, /, **options: Any) -> None:
            ex = Exchange(interaction)
            async with ex.guarded():
                await method(cog, ex, **options)

        made: Command = app_commands.command(name=name or method.__name__)(callback)
        for option, suggester in suggesters.items():
            made.autocomplete(option)(autocomplete(suggester))
        return made

    return declare


def taking(
    options: dict[str, str], *, after: str, kind: Callable[[str], type] = lambda _: int
) -> Callable[[M], M]:
    """Put optional options, with their descriptions, in place of a method's `**keywords`."""

    def declare(method: M) -> M:
        *own, _ = inspect.signature(method).parameters.values()
        place = [parameter.name for parameter in own].index(after) + 1
        own[place:place] = [
            own[place - 1].replace(name=n, default=None, annotation=kind(n)) for n in options
        ]
        vars(method)["__signature__"] = inspect.Signature(own)
        return app_commands.describe(**options)(method)

    return declare


def paired(option: str, name: str | None, value: str | None) -> dict[str, str | None]:
    """What was given by an option that names something, and by the `value:` that goes with it."""
    if (name is None) != (value is None):
        raise Refusal(f"{option}: and value: go together. Give both.")
    return {} if name is None else {name: value}
