"""Setting what the party carries, and how much of it each of them takes."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from rules_engine.core import Subject
from rules_engine.errors import Refusal
from rules_engine.game.play import Play
from rules_engine.game.sight.larder import daily_use, eaters, stock_of
from rules_engine.game.state import roster
from rules_engine.game.state.table import Character, Table
from rules_engine.journey import traveller
from rules_engine.journey.supplies import (
    MEALS,
    NEEDS,
    RATIONS,
    UNIT,
    Need,
    OwnRation,
    Provisions,
    Ration,
    Stock,
    Supply,
)
from rules_engine.names import listing
from rules_engine.units.amounts import parse_amount, show_amount
from rules_engine.units.numbers import tidy

MAX_STOCK = 1_000_000
"""Rations, or quarts."""

Typed = Mapping[Need, str | None]

_PLENTY = ("plenty", "plentiful", "unlimited", "infinite", "endless", "lots")
_UNTRACKED = ("untracked", "not tracked", "uncounted", "not counted", "off", "stop")
_CARRIED = "carried"
_RATION_WORDS: dict[Ration, tuple[str, ...]] = {
    "full": ("full", "normal", "whole", "1", "100%"),
    "half": ("half", "1/2", "0.5", ".5", "50%"),
    "none": ("none", "no", "nothing", "zero", "0", "0%"),
}


def provisions(play: Play) -> Provisions:
    """The table's, begun with nothing counted if it has none."""
    if not play.table.backdrop(Provisions):
        play.stage.raise_backdrop(Provisions(), play.actor.channel)
    return play.table.backdrop(Provisions) or Provisions()


def restock(play: Play, need: Need, amount: int, *, plenty: bool = False) -> None:
    """The caller says what it `did`, and that stands for the warning if it is little."""
    provisions(play)
    store(play, Stock(need, amount, plenty).warned(daily_use(play.table)[need]))


def store(play: Play, stock: Stock) -> None:
    counted = provisions(play)

    def change(party: Subject) -> None:
        party.put(replace(stock, hazard_id=counted.hazard_id))
        counted.take_stock(party)

    play.stage.apply(play.table.party, change, counted.hazard_id)


def stock_up(play: Play, need: Need, typed: str) -> None:
    """Set a stock from what a person typed, such as `10 days`. The caller says what it `did`."""
    word, stock = tidy(typed), stock_of(play.table, need)
    if word in _UNTRACKED:
        return _stop_counting(play, need)
    if word in _PLENTY:
        return restock(play, need, stock.amount if stock else 0, plenty=True)
    if word == _CARRIED:
        if not (stock and stock.plenty):
            raise Refusal(f"{need}:carried ends {need}:plenty, which is not set. Give an amount.")
        return restock(play, need, stock.amount)
    amount = _measure(play.table, need, typed)
    if amount < 0:
        raise Refusal(f"The {need} cannot be less than nothing. /supplies add takes some away.")
    return restock(play, need, _within_limit(play.table, need, amount))


def set_stocks(play: Play, typed: Typed) -> list[Need]:
    play.require_gm("set the supplies")
    given = _given(typed, "10 days")
    # Counting stops last, so that the meals keep their hours if the other need is counted.
    for need in sorted(given, key=lambda need: tidy(given[need]) in _UNTRACKED):
        if tidy(given[need]) in _UNTRACKED and not stock_of(play.table, need):
            raise Refusal(f"The {need} is not being counted, so there is nothing to stop.")
        stock_up(play, need, given[need])
    play.did(f"set {listing(_setting(play.table, need) for need in given)}")
    return list(given)


def add(play: Play, typed: Typed) -> list[Need]:
    play.require_gm("add to the supplies")
    table, given, deeds = play.table, _given(typed, "3 days"), []
    for need, text in given.items():
        if tidy(text) in (*_PLENTY, *_UNTRACKED, _CARRIED):
            raise Refusal(f"That is no amount to add. Give /supplies set {need}:{tidy(text)}.")
        stock, more = stock_of(table, need), _measure(table, need, text)
        if not more:
            raise Refusal(f'Adding "{text.strip()}" would leave the {need} as it is.')
        had = stock.amount if stock else 0
        if had + more < 0:
            raise Refusal(
                f"They carry {_shown(table, need, had)}, so {_shown(table, need, -more)} cannot "
                f"be taken away. /supplies set {need}:none leaves them nothing."
                if stock
                else f"The {need} is not being counted. Start with /supplies set {need}:10 days."
            )
        total = _within_limit(table, need, had + more)
        restock(play, need, total, plenty=bool(stock and stock.plenty))
        verb = "added" if more > 0 else "took away"
        deeds.append(f"{verb} {_shown(table, need, abs(more))} of {need}")
    play.did(listing(deeds))
    return list(given)


def ration(play: Play, typed: Typed, who: str | None = None) -> list[Need]:
    """Without `who`, a GM's word is for the whole party, and a player's for their own character."""
    table = play.table
    wanted = {need: _ration(text) for need, text in _given(typed, "half").items()}
    for need in wanted:
        if not stock_of(table, need):
            raise Refusal(
                f"The {need} is not being counted, so everyone has all they need. The GM starts "
                f"with /supplies set {need}:10 days, or {need}:plenty."
            )
    before = _rations(table)
    named = [] if play.is_gm and who is None else roster.own(table, play.actor.user, who)
    if not named or (play.is_gm and 1 < len(named) == len(table.characters)):
        whom = "the party"
        _ration_everyone(play, wanted)
    else:
        whom = roster.names(_ration_some(play, named, wanted))
    what = listing(f"{share.replace('none', 'no')} {need}" for need, share in wanted.items())
    if _rations(table) == before:
        raise Refusal(f"That changes nothing: it is {what} for {whom} already.")
    play.did(f"put {whom} on {what}")
    return list(wanted)


def revise_supply(play: Play, need: Need, supply: Supply) -> None:
    counted = provisions(play)
    play.stage.revise(play.stage.record_of(counted), counted.having(need, supply))


def _ration_everyone(play: Play, wanted: Mapping[Need, Ration]) -> None:
    for need, share in wanted.items():
        _forget_own_rations(play, need)
        revise_supply(play, need, replace(provisions(play).supply(need), ration=share))


def _ration_some(
    play: Play, named: list[Character], wanted: Mapping[Need, Ration]
) -> list[Character]:
    counted = provisions(play)

    def change(c: Subject) -> bool:
        for need, share in wanted.items() if c.alive else ():
            own, usual = c.memory(OwnRation), counted.supply(need).ration
            most = (own.of(need) if need in own.ordered else None) or usual
            if not play.is_gm and RATIONS[share] > RATIONS[most]:
                raise Refusal(f"Only the GM can raise that {need} ration above {most}.")
            ordered = play.is_gm or need in own.ordered
            _keep(c, own.having(need, None if share == usual else share, ordered=ordered))
        return c.alive

    for character in named:
        play.require_control(character)
    if living := [found for found in named if play.stage.apply(found, change, counted.hazard_id)]:
        return living
    raise Refusal(f"The dead take no rations, and that is {roster.names(named)}.")


def _keep(c: Subject, own: OwnRation) -> None:
    if own.food or own.water:
        c.put(own)
    else:
        c.drop(own)


def _forget_own_rations(play: Play, need: Need) -> None:
    def forget(c: Subject, need: Need) -> None:
        for own in c.all(OwnRation):
            _keep(c, own.having(need, None))

    for character in play.table.characters:
        play.stage.apply(character, partial(forget, need=need))


def _rations(table: Table) -> object:
    conditions = ((c.id, found) for c in table.characters for found in c.state.conditions)
    own = [(number, r.food, r.water) for number, r in conditions if isinstance(r, OwnRation)]
    return table.backdrop(Provisions), own


def _stop_counting(play: Play, need: Need) -> None:
    table, stock = play.table, stock_of(play.table, need)
    if stock is None:
        return
    play.stage.apply(table.party, lambda party: party.drop(stock))
    _forget_own_rations(play, need)
    revise_supply(play, need, Supply())
    if not any(stock_of(table, other) for other in NEEDS):
        play.stage.end(play.stage.record_of(provisions(play)))


def _given(typed: Typed, example: str) -> dict[Need, str]:
    if given := {need: text for need, text in typed.items() if text is not None}:
        return given
    raise Refusal(f"Give food:, water: or both, as in food:{example}.")


def _ration(text: str) -> Ration:
    word = tidy(text).removesuffix("s").removesuffix(" ration")
    for share, words in _RATION_WORDS.items():
        if word in words:
            return share
    raise Refusal(f'"{text.strip()}" is not a ration. Choose full, half or none.')


def _measure(table: Table, need: Need, typed: str) -> int:
    """In `UNIT`s."""
    number, measure = parse_amount(typed, need)
    size = Fraction(UNIT)
    if measure == "meals":
        size /= MEALS
    elif measure == "pounds":
        size /= Fraction(traveller.pounds_in_a_ration(table.ruleset))
    elif number and (measure == "days" or (measure, need) == ("rations", "water")):
        needs = [round(traveller.daily_need(c)[NEEDS.index(need)] * UNIT) for _, c in eaters(table)]
        if not any(needs):
            instead = "30 rations" if need == "food" else "10 gallons"
            raise Refusal(
                f'"{typed.strip()}" goes by who is here, and nobody here needs {need}. Add the '
                f"characters first, or give an amount such as {instead}."
            )
        size = Fraction(sum(needs), 1 if measure == "days" else sum(map(bool, needs)))
    return round(number * size)


def _within_limit(table: Table, need: Need, amount: int) -> int:
    if amount > MAX_STOCK * UNIT:
        most = _shown(table, need, MAX_STOCK * UNIT)
        raise Refusal(f"A party carries at most {most}. For no end of it, set {need}:plenty.")
    return amount


def _shown(table: Table, need: Need, amount: int) -> str:
    return show_amount(amount / UNIT, need, table.settings.units)


def _setting(table: Table, need: Need) -> str:
    if not (stock := stock_of(table, need)):
        return f"the {need} to untracked"
    return f"the {need} to {'plenty' if stock.plenty else _shown(table, need, stock.amount)}"
