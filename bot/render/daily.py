"""Play-by-post's daily post, and when the next one comes."""

from bot.render.message import Button, Look, Message, Press
from bot.render.text import mentions, small
from rules_engine.game import gathering
from rules_engine.game.state.table import Table


def call(table: Table, due: list[str]) -> Message:
    """Below the rolls that are due now: what one press does, and the buttons."""
    until = table.calendar.show(table.now + table.advance_left())
    newest = (max(ask.id for ask in table.asks),)
    buttons = [
        Button("Roll my day", Press("mine", table.id, newest), Look.MAIN),
        Button("Roll the rest", Press("everything", table.id, newest)),
    ]
    note = small(f"One press makes all your rolls up to {until}. The results come here.")
    return Message([*due, note], buttons, pings=table.on_call())


def absent(table: Table) -> Message:
    """A way back for those who have missed a day, and are no longer asked."""
    if not (users := sorted(table.absent & {found.player for found in table.here()})):
        return Message()
    note = small(f"The bot rolls for {mentions(users)} until they next do anything here.")
    return Message([note], [Button("Ask me again", Press("back", table.id))])


def next_post(table: Table) -> str:
    """A sentence, or none unless rolls and news are being kept for it."""
    if not gathering.is_gathering(table):
        return ""
    clock, moment = table.clock, gathering.next_post_at(table)
    when = f", next <t:{round(moment + clock.skew)}:R>" if moment > clock.anchor else ""
    return f"Rolls and news are gathered into one post{when}."
