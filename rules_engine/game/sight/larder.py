"""The party's supplies, as anyone may see them."""

from rules_engine.core import Subject
from rules_engine.core.ticks import NoDice
from rules_engine.game.state.table import Character, Table
from rules_engine.game.ticking.stage import Stage
from rules_engine.journey.supplies import NEEDS, Need, Provisions, Stock
from rules_engine.secrecy.belief import believed


def stock_of(table: Table, need: Need) -> Stock | None:
    stocks = (found for found in table.party.state.conditions if isinstance(found, Stock))
    return next((stock for stock in stocks if stock.need == need), None)


def eaters(table: Table) -> list[tuple[Character, Subject]]:
    """The living who are present, without their secrets."""
    stage = Stage(table, NoDice())
    context = stage.new_context(stage.dice)
    looks = ((found, believed(stage.subject(found, context))) for found in table.here())
    return [(found, c) for found, c in looks if c.alive]


def daily_use(table: Table) -> dict[Need, int]:
    """At their present rations."""
    if not (counted := table.backdrop(Provisions)):
        return dict.fromkeys(NEEDS, 0)
    stage = Stage(table, NoDice())
    return counted.daily_use(stage.subject(table.party, stage.new_context(stage.dice)))
