"""`/help`: the few steps from nothing to a first roll."""

from bot.render.message import Message, Tone, say
from bot.render.table import offer_to_start, summary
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


def guide(table: Table | None, user: int) -> Message:
    if table is None:
        steps = say(
            _ABOUT,
            "1. The GM starts a table: choose rules below.",
            "2. The GM starts a hazard, such as `/cold weather`. `/help` then lists them.",
            "3. Players press **Join**, and then **Roll** when the bot asks.",
            *map(summary, catalogue.RULESETS.values()),
            tone=Tone.CALM,
        )
        return steps + Message(menus=offer_to_start().menus)
    own = _for_gm(table) if user in table.gms else _for_player(table, user)
    return say(_ABOUT, *own, *map(summary, table.rulesets()), _EVERYONE, tone=Tone.CALM)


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


def _own_dice(table: Table) -> list[str]:
    return [ruleset.own_dice_help for ruleset in table.ruleset.lineage if ruleset.own_dice_help]


def _for_gm(table: Table) -> list[str]:
    families = " ".join(f"`/{name}`" for name in families_at(table))
    if "cold weather" in _commands(table):
        first = "/cold weather temperature:-20F"
        waiting = "Press" if table.settings.pace is Pace.MANUAL else "Wait, or press"
        onward = f"{waiting} **Skip to roll** for what comes next."
    else:
        first, onward = "/fire flames", "Press **Next turn** for each turn."
    if table.settings.auto_rolls or not _own_dice(table):
        rolling = "The bot rolls the dice, and posts what comes of them."
    else:
        rolling = "When a roll is due, players press **Roll**. **Roll the rest** covers the slow."
    recovery = (ruleset.recovery_help for ruleset in table.ruleset.lineage)
    return [
        "You are this table's GM.",
        f"1. Start a hazard: `{first}`. Players press **Join**; they need no sheet.",
        f"2. {onward} `/time advance` goes further.",
        f"3. {rolling}",
        " ".join(["4. Press **End** when it is over.", *filter(None, recovery)]),
        f"Hazards here: {families}",
        "For a journey: `/travel start terrain:hills distance:100mi`, then **Next day**. Add "
        "`climate:` for weather, and `food:` or `water:` to count supplies.",
        "For anything else, such as a curse or spores, `/hazard define` makes a house-made hazard.",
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
    entries = _own_dice(table)
    if not entries or table.settings.auto_rolls or user in table.auto:
        return [f"1. {first}", "2. The bot rolls for you, and posts what comes of it."]
    return [
        f"1. {first}",
        "2. When a roll is due the bot pings you. Press **Roll**, or type `/roll`.",
        f"3. With real dice, give {', or '.join(entries)}.",
    ]
