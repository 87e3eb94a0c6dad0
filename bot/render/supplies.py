"""What the party carries, how long it will last, and who is on what."""

from collections.abc import Iterator, Sequence

from bot.render.message import Message, Tone, say
from bot.render.text import names, small
from rules_engine.game.sight.larder import daily_use, eaters, stock_of
from rules_engine.game.state.table import Character, Table
from rules_engine.journey.supplies import NEEDS, RATIONS, UNIT, WARNING_DAYS, Need, Provisions
from rules_engine.units.amounts import show_amount

_SHORT = "⚠️ "
_MOST_NAMED = 10
_SHARES = {1: "full rations", 0.5: "half rations", 0: "nothing"}


def supplies(table: Table, needs: Sequence[Need] = NEEDS) -> Message:
    counted = table.backdrop(Provisions)
    if counted is None:
        return say(
            "Food and water are not being counted, so everyone has all they need.",
            small("The GM starts with /supplies set food:10 days water:plenty."),
        )
    use = daily_use(table)
    lines = [line for need in needs for line in _account(table, counted, need, use[need])]
    is_short = any(line.startswith(_SHORT) for line in lines)
    return say(*lines, tone=Tone.WARY if is_short else Tone.CALM)


def _account(table: Table, counted: Provisions, need: Need, use: int) -> Iterator[str]:
    heading, stock = f"**{need.capitalize()}:**", stock_of(table, need)
    if stock is None:
        yield f"{heading} not counted, so everyone has enough."
        return
    amount = show_amount(stock.amount / UNIT, need, table.settings.units)
    if stock.plenty:
        yield f"{heading} plenty{f', besides the {amount} they carry' if stock.amount else ''}."
    elif not stock.amount:
        yield f"{_SHORT}{heading} none."
    elif not use:
        yield f"{heading} {amount}, which nobody is using."
    else:
        warning = _SHORT if stock.amount <= WARNING_DAYS * use else ""
        yield f"{warning}{heading} {amount}, enough for {_days(stock.amount, use)}."
    if rations := _rations(table, counted, need):
        yield small(rations)


def _days(amount: int, use: int) -> str:
    """Never more than there is."""
    if amount < use:
        return "less than a day"
    days = amount // use if amount >= 10 * use else amount * 10 // use / 10
    return f"{days:,.10g} day{'' if days == 1 else 's'}"


def _rations(table: Table, counted: Provisions, need: Need) -> str:
    usual = RATIONS[counted.supply(need).ration]
    groups: dict[float, list[Character]] = {}
    for character, c in eaters(table):
        groups.setdefault(counted.allowed(c, need), []).append(character)
    parts = [
        f"{_SHARES[share]} for {names(group) if len(group) <= _MOST_NAMED else len(group)}"
        for share, group in groups.items()
        if share != usual
    ]
    if usual != 1 and (usual in groups or not parts):
        parts.append(f"{_SHARES[usual]} for {'the rest' if parts else 'everyone'}")
    text = "; ".join(parts)
    return text and f"{text[0].upper()}{text[1:]}."
