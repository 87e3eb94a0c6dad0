"""A table's forecast: how many futures to follow for each character, and what they come to."""

import math
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from operator import itemgetter

from rules_engine.core import Backdrop
from rules_engine.dice import Dice, SeededDice
from rules_engine.forecast.crowd import FATES, Tally, follow
from rules_engine.forecast.futures import Futures
from rules_engine.forecast.sandbox import FATE_BITS, NeedsClock, NeedsParty, Sandbox
from rules_engine.game.state.table import Character, Table

MAX_WORK = 60_000
"""Ticks run for one forecast, shared among its characters."""
SIZES = (30, 470)
"""A trial crowd, to learn the cost, and then the main one."""
_SPARE_SIZES = (2_500, 12_000)
_SPARE_WORK = 10_000
"""Further crowds narrow the margin, while a character's work stays within this."""
_Z = 1.96


@dataclass(frozen=True)
class Chance:
    value: float
    margin: float
    """At 95%, reckoned as for independent futures. Even sharing makes the real error smaller."""
    curve: tuple[tuple[int, float], ...]
    """Seconds from now, with the chance that it has happened by then."""

    def by(self, moment: int) -> float:
        """The chance that it has happened by then."""
        passed = bisect_right(self.curve, moment, key=itemgetter(0))
        return self.curve[passed - 1][1] if passed else 0

    @property
    def typical(self) -> int | None:
        """When it has happened to half of those to whom it does."""
        return next((moment for moment, chance in self.curve if chance >= self.value / 2), None)


@dataclass(frozen=True)
class Odds:
    names: tuple[str, ...]
    """Characters who stand alike share their odds."""
    down: Chance
    maimed: Chance
    dying: Chance
    dead: Chance
    futures: int
    reached: int
    """Short of the horizon only if the work ran out."""

    @property
    def dropped(self) -> Chance:
        """Unconscious or dying, whichever is likelier. Some rules have only one of the two."""
        return max(self.down, self.dying, key=lambda chance: chance.value)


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
    try:
        if any(isinstance(placed.hazard, Backdrop) for placed in table.running()):
            raise NeedsParty
        try:
            odds = _one_by_one(table, characters, horizon, work, seed, timed=False)
        except NeedsClock:
            odds = _one_by_one(table, characters, horizon, work, seed, timed=True)
    except NeedsParty:
        odds = _together(table, characters, horizon, work, seed)
    return Forecast(horizon, tuple(odds))


def _one_by_one(
    table: Table, characters: list[Character], horizon: int, work: int, seed: int, *, timed: bool
) -> list[Odds]:
    alike: list[tuple[Sandbox, list[str]]] = []
    for character in characters:
        sandbox = Sandbox(table, [character], horizon, timed=timed, whole=False)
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
    party = [found for found in table.characters if found in characters or not found.away]
    tally = _sample(Sandbox(table, party, horizon, timed=True, whole=True), SeededDice(seed), work)
    return [_odds([found.name], tally, party.index(found)) for found in characters]


def _odds(names: list[str], tally: Tally, place: int = 0) -> Odds:
    befell = (tally.befell[fate << FATE_BITS * place] for fate in FATES)
    down, maimed, dying, dead = (_chance(moments, tally) for moments in befell)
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


def _chance(befell: Counter[int], tally: Tally) -> Chance:
    moments = sorted(moment for moment in befell if moment <= tally.reached)
    counts = list(accumulate(befell[moment] for moment in moments))
    hits, size = counts[-1] if counts else 0, tally.size
    # Agresti and Coull's interval, which stays honest near 0% and 100%.
    centre = (hits + _Z**2 / 2) / (size + _Z**2)
    margin = _Z * math.sqrt(centre * (1 - centre) / (size + _Z**2))
    curve = tuple(zip(moments, (count / size for count in counts), strict=True))
    return Chance(hits / size, margin, curve)
