"""`/log`: what happened, with every die."""

from bot.render.entries import line, story
from bot.render.message import Button, Message, Press, say
from bot.render.text import padlock
from rules_engine.engine.log import LogPage
from rules_engine.game.sight.audience import is_secret
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Table


def log_page(table: Table, page: LogPage, *, character: int, newest: bool) -> Message:
    message = Message([log_line(table, entry) for entry in page.entries])
    if not page.entries:
        message = say("Nothing in this stretch of the log." if page.older else "Nothing is logged.")
    if page.older:
        message.buttons.append(Button("Older", Press("log", table.id, (character, page.older))))
    if not newest:
        message.buttons.append(Button("Newest", Press("log", table.id, (character, 0))))
    return message


def log_line(table: Table, entry: Entry) -> str:
    text = line([entry.name], story(table, entry.events, in_full=True))
    return f"`{table.calendar.show(entry.at)}` {padlock(is_secret(table, entry))}{text}"
