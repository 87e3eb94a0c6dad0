"""`/help`: the few steps from nothing to a first roll."""

from typing import NamedTuple

from bot.render.message import Message, say
from bot.render.table import offer_to_start
from bot.render.text import small
from rules_engine import catalogue
from rules_engine.game.state import roster
from rules_engine.game.state.table import Pace, Table

_ABOUT = (
    "**hazardbot** keeps the books for cold, heat, fire, water, poison and the like. The GM names "
    "a hazard once; the bot asks for each roll when it is due and tracks what follows."
)
_EVERYONE = small(
    "`/status` how you are · `/treat` help someone · `/log` every die · `/rules` look them up · "
    "`/mydata` see or erase your data"
)


class _Ways(NamedTuple):
    """How play goes under one system."""

    recovery: str
    own_dice: str = ""
    """What a player with real dice enters, if its hazards ask for rolls."""


_WAYS = {
    "gurps": _Ways("`/camp` lets everyone rest and heal.", "your 3d6 total: `/roll result:11`"),
    "levels": _Ways(
        "Levels do not heal with time or rest: take them off with `/treat` or `/adjust`.",
        "your outcome: `/roll result:1`",
    ),
    "d10": _Ways("`/camp` gets everyone out of the weather.", "your d10: `/roll result:7`"),
    "bodyfire": _Ways("Fire damage does not heal with time or rest: take it off with `/adjust`."),
}


def guide(table: Table | None, user: int) -> Message:
    if table is None:
        steps = say(
            _ABOUT,
            "1. The GM starts a table: choose rules below (`simple` suits any game).",
            "2. The GM starts a hazard, such as `/cold weather`. `/help` then lists them.",
            "3. Players press **Join**, and then **Roll** when the bot asks.",
        )
        return steps + Message(menus=offer_to_start().menus)
    return say(
        _ABOUT, *(_for_gm(table) if user in table.gms else _for_player(table, user)), _EVERYONE
    )


def families_at(table: Table) -> list[str]:
    """The families of hazards that a table can start."""
    return sorted(set(map(catalogue.family, _commands(table))))


def _commands(table: Table) -> set[str]:
    return {
        command
        for ruleset in table.rulesets()
        for command in catalogue.commands(ruleset)
        if table.ruleset_for(command) is ruleset
    }


def _ways(table: Table) -> list[_Ways]:
    return [_WAYS[system.name] for system in table.systems()]


def _for_gm(table: Table) -> list[str]:
    families = " ".join(f"`/{name}`" for name in families_at(table))
    if "cold weather" in _commands(table):
        first = "/cold weather temperature:-20F"
        waiting = "Press" if table.settings.pace is Pace.MANUAL else "Wait, or press"
        onward = f"{waiting} **Skip to roll** for what comes next."
    else:
        first, onward = "/fire flames", "Press **Next turn** for each turn."
    if table.settings.auto_rolls or not any(ways.own_dice for ways in _ways(table)):
        rolling = "The bot rolls the dice, and posts what comes of them."
    else:
        rolling = "When a roll is due, players press **Roll**. **Roll the rest** covers the slow."
    return [
        "You are this table's GM.",
        f"1. Start a hazard: `{first}`. Players press **Join**; they need no sheet.",
        f"2. {onward} `/time advance` goes further.",
        f"3. {rolling}",
        " ".join(["4. Press **End** when it is over.", *(ways.recovery for ways in _ways(table))]),
        f"Hazards here: {families}",
        "For anything else, such as thirst or spores, `/hazard define` makes a house-made hazard.",
        small(
            "`/forecast` the party's odds · `/undo` take anything back · `/adjust` overrule a "
            "result · `secret:True` on any hazard keeps it from the players"
        ),
    ]


def _for_player(table: Table, user: int) -> list[str]:
    if roster.played_by(table, user):
        first = "You have a character. `/character show` has their gear and circumstances."
    else:
        first = "Press **Join** on a hazard, or make a character: `/character create name:Ana`."
    entries = [ways.own_dice for ways in _ways(table) if ways.own_dice]
    if not entries or table.settings.auto_rolls or user in table.auto:
        return [f"1. {first}", "2. The bot rolls for you, and posts what comes of it."]
    return [
        f"1. {first}",
        "2. When a roll is due the bot pings you. Press **Roll**, or type `/roll`.",
        f"3. With real dice, give {', or '.join(entries)}.",
    ]
