"""A forecast against plain sampling, which plays each future out with the same ticks.

The peer is the game's own timeline, with real dice. Like a forecast it records no events, and it
does none of the work of comparing and merging states.

The two are compared at equal error. Ours is measured, as the variance of its figures over many
seeds. Plain sampling's is p(1-p)/n, which gives the n that it needs to match.
"""

from statistics import fmean, variance

from rules_engine.dice import SeededDice
from rules_engine.forecast import forecast
from rules_engine.forecast.trial import Trial
from rules_engine.game.ticking.stage import Stage
from rules_engine.game.ticking.timeline import Timeline
from rules_engine.journey.travel import Journey
from rules_engine.store import codec
from rules_engine.units import DAY
from tests.benchmarks.measuring import compared, timed
from tests.support.tabletop import run

MOMENTS = 8


class Plain(Trial):
    new_context = Stage.new_context


def plain(table, horizon, futures):
    """A journey is played no further than its end."""
    saved, dice = codec.encode(table), SeededDice(1)
    for _ in range(futures):
        stage = Plain(copy := codec.decode_table(saved), None)
        stage.dice, timeline = dice, Timeline(stage)
        timeline.inflicted = True
        while copy.now < table.now + horizon:
            run(timeline.play_until(min(copy.now + DAY, table.now + horizon), attended=True))
            for hold in copy.holds:
                hold.released = True
            if table.backdrop(Journey) and not copy.backdrop(Journey):
                break


def readings(odds, horizon):
    """The chances of collapse and death, at evenly spaced moments."""
    moments = [horizon * step / MOMENTS for step in range(1, MOMENTS + 1)]
    return [chance.by(moment) for chance in (odds.down, odds.dead) for moment in moments]


def race(table, horizon, *, seeds, sample):
    def ours(seed):
        odds = forecast(table, table.characters, horizon, seed=seed).odds
        return min(each.futures for each in odds), [x for o in odds for x in readings(o, horizon)]

    return race_with(ours, table, horizon, seeds=seeds, sample=sample)


def race_with(ours, table, horizon, *, seeds, sample):
    """Plain sampling is timed on `sample` futures, and scaled to the need.

    Args:
        ours: From a seed, the number of futures and the chances that they came to.
    """
    results = []
    seconds = [timed(lambda seed=seed: results.append(ours(seed))) for seed in range(seeds)]
    futures = min(count for count, _ in results)
    points = list(zip(*(chances for _, chances in results), strict=True))
    spread = sum(map(variance, points))
    needed = sum(fmean(p) * (1 - fmean(p)) for p in points) / spread if spread else futures
    peer = [timed(lambda: plain(table, horizon, sample)) * needed / sample for _ in range(3)]
    return compared(
        seconds,
        peer,
        futures=futures,
        peer_futures=round(needed),
        ratio_at_equal_futures=compared(seconds, peer)["ratio"] * futures / needed,
        worst_error_points=196 * max(map(variance, points)) ** 0.5,
    )
