"""`/radiation ledger`: each dose, what is left of it, and when it heals."""

from bot.render.dose_chart import dose_chart
from bot.render.message import Message, say
from bot.render.text import NOBODY_YET, bold, capital, padlock, plain, small
from rules_engine import catalogue
from rules_engine.errors import Refusal
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Character, Table


def ledger(table: Table, characters: list[Character], *, gm: bool) -> Message:
    book = next((ruleset.ledger for ruleset in table.ruleset.lineage if ruleset.ledger), None)
    if book is None:
        *_, lender = (n for n, r in catalogue.RULESETS.items() if any(p.ledger for p in r.lineage))
        raise Refusal(
            f"The {table.settings.rules} rules keep no ledger of doses. Use /status, or "
            f"borrow one with /table borrow family:radiation rules:{lender}."
        )
    onlooker, courses = Onlooker(table, gm=gm), []
    message = say(f"{bold(capital(book.title(onlooker.world)))}, {table.calendar.show(table.now)}.")
    for character in characters:
        name = bold(character.name)
        if not onlooker.sees_numbers(character):
            message.lines.append(f"{name} is an NPC. Only the GM sees their doses.")
            continue
        summary, rows, course = book.page(onlooker.look(character))
        message.lines.append(f"{name}: {plain(summary)}")
        message.lines += [f"- {padlock(n in onlooker.secrets)}{plain(row)}" for n, row in rows]
        if character.away and (rows or course):
            message += say(small("Away: nothing heals, and these dates slip, until they are back."))
        courses += [(character.name, course)] if course else []
    if not characters:
        message += say(NOBODY_YET)
    return message + dose_chart(table.now, table.calendar, courses)
