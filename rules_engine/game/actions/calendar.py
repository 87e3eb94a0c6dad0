"""Renaming the present moment. Nothing is run, and nothing is lost."""

from msgspec.structs import replace

from rules_engine.core.calendar import FIRSTS, MONTHS
from rules_engine.game.play import Play
from rules_engine.names import pick


def set_month(play: Play, typed: str) -> None:
    """Today becomes its first day, unless it is that month already."""
    table, month = play.table, MONTHS.index(pick(typed, MONTHS, "month"))
    calendar = table.calendar
    if month != calendar.month(table.now):
        shift = FIRSTS[month] - calendar.date(table.now)
        table.calendar = replace(calendar, first_date=calendar.first_date + shift)
        play.stage.refresh()
