"""Dividing supplies between two tables. What one gives up, the other gets, to the last `UNIT`."""

from msgspec.structs import replace

from rules_engine.core import Dead
from rules_engine.game.actions import supplies
from rules_engine.game.actions.crossing import Crossing
from rules_engine.game.play import Play
from rules_engine.game.sight.larder import stock_of
from rules_engine.game.state.table import Character
from rules_engine.journey.supplies import NEEDS, Need, Provisions, Stock


def hand_over(
    here: Play, there: Play, crossing: Crossing, travellers: list[Character], *, everything: bool
) -> tuple[dict[Need, int], list[Need]]:
    """Send the travellers' share ahead of them, so that their hunger and rations carry on.

    Returns what was sent, and the needs that the other table's own people must now count.
    """
    ours = here.table.backdrop(Provisions)
    if ours is None:
        return {}, []
    going, heads = _living(travellers), _living(here.table.characters)
    if everything or (travellers and len(travellers) == len(here.table.characters)):
        going = heads = 1
    residents = there.table.characters
    placed = (
        None if there.table.backdrop(Provisions) else crossing.bring(here.stage.record_of(ours))
    )
    there.stage.world = there.table.world()
    if placed:
        placed.everyone = True
        there.stage.enter(placed, residents)
    sent: dict[Need, int] = {}
    begun: list[Need] = []
    for stock in filter(None, [stock_of(here.table, need) for need in NEEDS]):
        need = stock.need
        share = sent[need] = stock.amount * going // max(heads, 1)
        supplies.store(here, replace(stock, amount=stock.amount - share))
        theirs = stock_of(there.table, need)
        supplies.store(there, _with_more(theirs, share) if theirs else replace(stock, amount=share))
        if not theirs:
            supply = supplies.provisions(there).supply(need)
            ration = "full" if residents else ours.supply(need).ration
            supplies.revise_supply(there, need, replace(supply, ration=ration))
            begun += [need] if residents else []
    return sent, begun


def _with_more(stock: Stock, share: int) -> Stock:
    alarm = "" if share and stock.alarm == "out" else stock.alarm
    return replace(stock, amount=stock.amount + share, alarm=alarm)


def _living(characters: list[Character]) -> int:
    return sum(not any(isinstance(r, Dead) for r in c.state.conditions) for c in characters)
