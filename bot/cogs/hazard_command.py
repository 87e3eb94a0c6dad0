"""Making the slash command for a hazard out of its rules.

A command's options are those of every ruleset's hazard of that name (`core.options`), followed by
the ones that all hazards take. The table's ruleset decides which apply.
"""

import inspect
from collections.abc import Iterator
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.command import Command, command
from bot.interactions.exchange import Exchange
from bot.render.weather import overruled
from bot.views import weather
from bot.views.hazards import show_start
from bot.views.labels import note_labels
from rules_engine import catalogue
from rules_engine.core import Field, Hazard, Switch, Whole
from rules_engine.core.options import DURATION, INTERVAL, MODIFIER
from rules_engine.game.actions import hazards
from rules_engine.game.actions.commands import mechanic, options_for
from rules_engine.journey.weather import Weather
from rules_engine.names import listing

_LAST = (MODIFIER.name, INTERVAL.name, DURATION.name)
_TYPES: dict[type, type] = {Switch: bool, Whole: int}


def hazard_command(name: str, description: str) -> Command:
    """The subcommand for a hazard such as `cold weather`."""
    kinds = catalogue.hazards_for(name)
    declared: dict[str, list[Field[Any]]] = {}
    for kind in kinds:
        for option in options_for(kind).values():
            declared.setdefault(option.name, []).append(option)

    async def start(cog: Any, ex: Exchange, **typed: Any) -> None:
        who, secret = typed.pop("who", None), bool(typed.pop("secret", False))
        outcome = await ex.act(lambda p: hazards.start(p, name, typed, who, secret=secret))
        if isinstance(outcome.value.hazard, Weather):
            await weather.tell(ex, outcome, overruled)
        else:
            await show_start(ex, outcome)
            await note_labels(ex, outcome.value, typed)

    start.__doc__ = description
    start.__qualname__ = "Cog.start"  # how discord.py tells that it is a method
    vars(start)["__signature__"] = inspect.Signature(list(_parameters(declared, len(kinds))))
    ambient = all(kind.ambient for kind in kinds)
    describe = app_commands.describe(
        who=f"Names, all, party, npcs or Thug*. Without it: {'everyone' if ambient else 'a menu'}",
        secret="Keep it from the players until /hazard reveal",
        **{option: _description(option, kinds) for option in declared},
    )
    suggesters = {
        option: _suggester(name, option)
        for option, variants in declared.items()
        if any(variant.suggestions() and not isinstance(variant, Switch) for variant in variants)
    }
    return describe(command(name.partition(" ")[2] or name, who=suggest.who, **suggesters)(start))


def with_every_hazard(cogs: list[type[commands.Cog]]) -> list[type[commands.Cog]]:
    """These cogs, and a plainly described command for each hazard that none of them lists."""
    named = {cog.__cog_group_name__: cog for cog in cogs}
    for (name, _), kind in catalogue.HAZARDS.items():
        family, _, word = name.partition(" ")
        cog = named.get(family, commands.GroupCog if word else commands.Cog)
        if hasattr(cog, word) if word else any(hasattr(each, name) for each in named.values()):
            continue
        body = {word or name: hazard_command(name, f"Start {kind.title}")}
        about = cog.__cog_group_description__ if family in named else f"Hazards: {family}"
        made: Any = commands.CogMeta(family, (cog,), body, name=family, description=about)
        named[family] = made
    return list(named.values())


def _description(option: str, kinds: list[type[Hazard]]) -> str:
    """The first ruleset's words, which must suit the rest. It says so if some rulesets lack it."""
    having = [kind for kind in kinds if option in options_for(kind)]
    text = options_for(having[0])[option].help
    if len(having) == len(kinds) or option in _LAST:
        return text
    whose = [kind.ruleset for kind in having]
    lacking = [kind.ruleset for kind in kinds if kind not in having]
    # A child's hazard takes the place of its parent's, and may lack what that has.
    children = [r.name for r in lacking if not set(r.lineage).isdisjoint(whose)]
    if len(children) == len(lacking):
        return f"Not {listing(children, 'or')}: {text}"
    eldest = (r for r in whose if set(r.lineage[1:]).isdisjoint(whose))
    named = listing(r.name if r.parents else r.short_title for r in eldest)
    return f"{named}, not {listing(children, 'or')}: {text}" if children else f"{named}: {text}"


def _parameters(
    declared: dict[str, list[Field[Any]]], rulesets: int
) -> Iterator[inspect.Parameter]:
    def parameter(name: str, kind: Any, *, required: bool = False) -> inspect.Parameter:
        default = inspect.Parameter.empty if required else None
        keyword = inspect.Parameter.KEYWORD_ONLY
        return inspect.Parameter(name, keyword, default=default, annotation=kind)

    def option(name: str) -> inspect.Parameter:
        variants = declared[name]
        kinds = {_TYPES.get(type(variant), str) for variant in variants}
        required = sum(variant.required for variant in variants) == rulesets
        return parameter(name, kinds.pop() if len(kinds) == 1 else str, required=required)

    yield from (
        inspect.Parameter(n, inspect.Parameter.POSITIONAL_OR_KEYWORD) for n in ("cog", "ex")
    )
    yield from (option(name) for name in declared if name not in _LAST)
    yield parameter("who", str)
    yield from (option(name) for name in _LAST if name in declared)
    yield parameter("secret", bool)


def _suggester(name: str, option: str) -> suggest.Suggester:
    def suggestions(typing: suggest.Typing) -> tuple[str, ...]:
        found = options_for(mechanic(typing.table, name)).get(option)
        return tuple(found.suggestions()) if found else ()

    return suggestions
