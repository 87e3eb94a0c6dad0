"""A table's settings, and the offer to start one."""

from bot.render.message import Button, Item, Menu, Message, Press, Tone, say
from bot.render.text import capital, mentions, plain, small
from rules_engine import catalogue
from rules_engine.core import Ruleset
from rules_engine.core.fields import Scope
from rules_engine.game.actions.fields import declared
from rules_engine.game.play import NO_GM
from rules_engine.game.state.table import Pace, Table
from rules_engine.units import show_duration

PACES = {
    Pace.LIVE: "The clock runs in real time",
    Pace.POST: "Play-by-post: the clock runs in real time, and rolls gather into a daily post",
    Pace.MANUAL: "The clock moves only by hand",
}


def summary(ruleset: Ruleset) -> str:
    return small(f"`{ruleset.name}`: {ruleset.summary}.")


def borrowed(table: Table, family: str, ruleset: Ruleset) -> Message:
    running = any(catalogue.family(placed.hazard.command) == family for placed in table.known())
    return say(
        f"/{family} now follows **{ruleset.title}**.",
        "What is running keeps its rolls until you give its command again." * running,
        summary(ruleset),
    )


def welcome(table: Table) -> Message:
    ruleset = catalogue.RULESETS[table.settings.rules]
    commands = catalogue.commands(ruleset)
    first = "cold weather" if "cold weather" in commands else commands[0]
    return say(
        f"A table for **{ruleset.title}**, run by {mentions(table.gms)}.",
        f"{PACES[table.settings.pace]}.",
        summary(ruleset),
        small(f"Players: /character create. GM: /travel start, /{first} and more, in /help."),
        tone=Tone.CALM,
    )


def settings(table: Table) -> Message:
    chosen, patience = table.settings, table.settings.patience
    gms = mentions(table.gms) or "nobody"
    borrowed = [f"{family} from {rules}" for family, rules in chosen.borrowed.items()]
    own = [
        f"{field.name}: {field.show(chosen.values.get(field.key, field.default))}"
        for field in declared(table, {Scope.SETTING})
    ]
    return say(
        f"**{capital(catalogue.RULESETS[chosen.rules].title)}**, run by {gms}.",
        "" if table.gms else NO_GM,
        f"- Borrowed: {', '.join(borrowed)}" if borrowed else "",
        f"- Pace: {chosen.pace}. {PACES[chosen.pace]}.",
        f"- Gather into one post: {_every(chosen.gather)}." if chosen.pace is Pace.POST else "",
        f"- Rolls: {'made by the bot' if chosen.auto_rolls else 'asked of each player'}.",
        f"- Nudge: {_after(patience.nudge)}. Roll for an absent player: {_after(patience.absent)}."
        f" Pause when idle: {_after(patience.idle)}.",
        f"- Units: {chosen.units}.",
        f"- Rule options: {plain('; '.join(own))}" if own else "",
        tone=Tone.CALM,
    )


def _every(seconds: int | None) -> str:
    return f"every {show_duration(seconds)}" if seconds else "never"


def _after(seconds: int | None) -> str:
    return f"after {show_duration(seconds)}" if seconds else "never"


def offer_of_letters(table: Table, gm: int) -> Message:
    """For a GM who gets no direct messages."""
    if gm not in table.no_dms:
        return Message()
    hint = small("Secret news waits for a GM's /status, unless they ask for it by direct message.")
    return Message([hint], [Button("Send me DMs", Press("dms", table.id, (1,)))])


def stop_button(table: Table) -> Button:
    return Button("Stop these DMs", Press("dms", table.id, (0,)))


def letters_chosen(table: Table, gm: int) -> Message:
    if gm in table.no_dms:
        return say(
            f"No more direct messages about <#{table.channel}>. Its secret news waits for your "
            "/status, as does any button that a secret needs to move the clock on.",
            small("/table dms allow:True there turns them back on."),
        )
    return say(f"The secret news of <#{table.channel}> now comes to you by direct message.")


def offer_to_start() -> Message:
    items = [Item(name, name, ruleset.summary) for name, ruleset in catalogue.RULESETS.items()]
    text = "There is no table in this channel yet. Start one here, as its GM, or use /table start."
    return Message([text], menus=[Menu("Start a table", Press("start"), items)])
