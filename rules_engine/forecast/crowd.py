"""Following a crowd of futures through time, and noting when each fate befalls them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from heapq import heappop, heappush

from rules_engine.forecast.futures import Futures, Node

_VISITS_PER_TICK = 10
"""About how many known steps take as long as running one tick."""


@dataclass
class Tally:
    size: int = 0
    reached: int = 0
    """How far ahead it got before its work ran out."""
    work: int = 0
    """In ticks run."""
    befell: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    """For each fate, how many it befell at each moment."""

    def note(self, fates: int, moment: int, count: int) -> None:
        for bit in range(fates.bit_length()):
            if fates & 1 << bit:
                self.befell[1 << bit][moment] += count

    def add(self, other: "Tally") -> None:
        self.size += other.size
        self.reached = other.reached
        for fate, moments in other.befell.items():
            self.befell[fate].update(moments)


def follow(futures: Futures, size: int, horizon: int, budget: int) -> Tally:
    tally = Tally(size, horizon)
    wait, start = futures.start
    tally.note(start.situation.fate, 0, size)
    groups: dict[int, defaultdict[Node, int]] = {wait: defaultdict(int, {start: size})}
    moments = [wait]
    run_before, visits = futures.ticks_run, 0
    while moments and moments[0] <= horizon:
        now = heappop(moments)
        futures.dealer.shuffle()
        for node, count in groups.pop(now).items():
            tally.work = futures.ticks_run - run_before + visits // _VISITS_PER_TICK
            if tally.work > budget:
                tally.reached = max(now - 1, 0)
                return tally
            for (wait, following), part in futures.spread(node, count):
                visits += 1
                if new := following.situation.fate & ~node.situation.fate:
                    tally.note(new, now, part)
                if (then := now + wait) <= horizon:
                    if then not in groups:
                        groups[then] = defaultdict(int)
                        heappush(moments, then)
                    groups[then][following] += part
    return tally
