"""A journey in words."""

from rules_engine.core.events import Marched
from rules_engine.game.state.table import Table
from rules_engine.units import show_miles


def day(table: Table, marched: Marched) -> str:
    return f"day {marched.day}: {show_miles(marched.miles, table.settings.units)}"
