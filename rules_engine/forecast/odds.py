"""A table's forecast: how many futures to follow for each character, and what they come to."""

from contextlib import suppress
from dataclasses import dataclass

from rules_engine.core import Backdrop
from rules_engine.core.ticks import NoDice
from rules_engine.dice import Dice, SeededDice
from rules_engine.forecast import budget
from rules_engine.forecast.chance import Odds, chance
from rules_engine.forecast.crowd import Tally, follow
from rules_engine.forecast.fates import FATES
from rules_engine.forecast.futures import Futures
from rules_engine.forecast.sandbox import Sandbox, abandon_treatments
from rules_engine.forecast.trial import NeedsOthers
from rules_engine.game.state.table import Character, Table
from rules_engine.game.ticking.stage import Stage

MAX_WORK = 60_000
"""Ticks run for one forecast, shared among its characters."""
SIZES = (30, 470)
"""A trial crowd, to learn the cost, and then the main one."""
_SPARE_SIZES = (2_500, 12_000)
_SPARE_WORK = 10_000
"""Further crowds narrow the margin, while a character's work stays within this."""
_STRIDES = 8


@dataclass(frozen=True)
class Forecast:
    horizon: int
    odds: tuple[Odds, ...]


def forecast(
    table: Table,
    characters: list[Character],
    horizon: int,
    *,
    work: int = MAX_WORK,
    seed: int = 0,
) -> Forecast:
    """The same question always gets the same answer, and the table's dice are not touched."""
    if not any(isinstance(placed.hazard, Backdrop) for placed in table.running()):
        with suppress(NeedsOthers):
            return Forecast(horizon, tuple(_one_by_one(table, characters, horizon, work, seed)))
    return Forecast(horizon, tuple(_together(table, characters, horizon, work, seed)))


def _one_by_one(
    table: Table, characters: list[Character], horizon: int, work: int, seed: int
) -> list[Odds]:
    alike: list[tuple[Sandbox, list[str]]] = []
    for character in characters:
        sandbox = Sandbox(table, character, horizon)
        twins = next((names for other, names in alike if other.is_like(sandbox)), None)
        if twins is None:
            alike.append((sandbox, twins := []))
        twins.append(character.name)
    dice, odds = SeededDice(seed), []
    for done, (sandbox, names) in enumerate(alike):
        tally = _sample(sandbox, dice, work // (len(alike) - done))
        work -= tally.work
        odds.append(_odds(names, tally))
    return odds


def _together(
    table: Table, characters: list[Character], horizon: int, work: int, seed: int
) -> list[Odds]:
    """Those who were not asked about take their share too."""
    asked, stage = [found.id for found in characters], Stage(table.scratch(), NoDice())
    party = [found for found in stage.table.characters if found.id in asked or not found.away]
    for found in party:
        stage.apply(found, abandon_treatments)
    course = budget.Course(horizon, -(-horizon // _STRIDES))
    followed = budget.follow(stage.table, party, course, sum(SIZES), work, seed)
    if followed.work <= _SPARE_WORK // 2:
        followed = budget.follow(stage.table, party, course, _SPARE_SIZES[-1], work, seed)
    places = {found.id: place for place, found in enumerate(party)}
    return [followed.odds(found.name, places[found.id]) for found in characters]


def _odds(names: list[str], tally: Tally) -> Odds:
    down, maimed, dying, dead = (chance(tally.befell[f], tally.size, tally.reached) for f in FATES)
    return Odds(tuple(names), down, maimed, dying, dead, tally.size, tally.reached)


def _sample(sandbox: Sandbox, dice: Dice, budget: int) -> Tally:
    """Follow as many futures as the budget allows. A crowd that it cuts short is left out."""
    futures = Futures(sandbox, dice)
    trial, main = SIZES
    last = total = follow(futures, trial, sandbox.horizon, budget)
    if total.reached < sandbox.horizon:
        return total
    # Cost grows more slowly than size, so a crowd that is sized in proportion is sure to finish.
    while (room := (budget - total.work) * last.size // max(last.work, 1)) >= trial:
        if (size := min(trial + main - total.size, room)) <= 0:
            break
        last = follow(futures, size, sandbox.horizon, budget - total.work)
        total.work += last.work
        if last.reached == sandbox.horizon:
            total.add(last)
    for size in _SPARE_SIZES:
        if (spare := min(_SPARE_WORK, budget) - total.work) < 2 * last.work:
            break
        last = follow(futures, size, sandbox.horizon, spare)
        total.work += last.work
        if last.reached == sandbox.horizon:
            total.add(last)
    return total
