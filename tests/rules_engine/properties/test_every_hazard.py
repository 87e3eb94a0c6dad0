"""What holds for every hazard under every ruleset, present and future."""

import contextlib

import pytest

from bot.render import hazards as cards
from bot.render.status import status
from rules_engine.errors import Refusal
from rules_engine.game import clock
from rules_engine.game.actions import rolls, time
from rules_engine.game.play import Play, Reply
from rules_engine.game.sight.scene import is_net_harm
from rules_engine.store import codec
from tests.support.hazards import CASES, scene
from tests.support.tabletop import GM, run

pytestmark = pytest.mark.parametrize(("rules", "command"), CASES)
seeds = pytest.mark.parametrize("seed", range(3))

TICKS = 12


def steps_through(t, rng):
    """Advance in uneven steps over the next few ticks, and return how long each was."""
    steps = []
    for _ in range(TICKS):
        wait = (clock.next_due(t.table) or t.table.now + 60) - t.table.now
        steps.append(rng.choice((wait, wait, max(wait // 2, 1), wait + 1)))
        t.advance(steps[-1])
    return steps


def outcome(t):
    """What play came to, apart from the ids that actions use up.

    A scene's net harm is left out too: it sums up play as of the end of an advance.
    """
    states = [c.state_at(t.table.now) for c in (*t.table.characters, t.table.party)]
    timers = [[(x.owner, x.tick, x.remaining) for x in state.timers] for state in states]
    played = (e for e in t.entries if e.character and not all(map(is_net_harm, e.events)))
    events = [(e.at, e.name, e.events) for e in played]
    return t.table.now, [(s.conditions, s.exposed, s.circumstances) for s in states], timers, events


@seeds
def test_one_long_advance_equals_many_short_ones(rules, command, seed):
    short, _, rng = scene(rules, command, seed)
    steps = steps_through(short, rng)
    long, _, _ = scene(rules, command, seed)
    long.advance(sum(steps))
    assert outcome(long) == outcome(short)


@seeds
def test_saving_and_loading_at_any_point_changes_nothing(rules, command, seed):
    saved, _, rng = scene(rules, command, seed)
    steps = steps_through(saved, rng)
    assert codec.decode_table(codec.encode(saved.table)) == saved.table
    assert codec.decode_entries(codec.encode(saved.entries)) == saved.entries

    unsaved, _, _ = scene(rules, command, seed)
    play = Play(unsaved.table, [], unsaved.source, unsaved.wall)
    for step in steps:
        run(play.perform(GM, lambda play, step=step: time.advance(play, step), Reply.PUBLIC))
        while play.table.halts():
            run(play.perform(GM, Play.release, Reply.PUBLIC))
    unsaved.entries += play.entries
    assert outcome(unsaved) == outcome(saved)


@seeds
def test_the_target_in_the_reminder_is_the_target_rolled_against(rules, command, seed):
    t, heroes, rng = scene(rules, command, seed, asking=True)
    for _ in range(2 * TICKS):
        if t.table.asks:
            ask, before = t.table.asks[0], len(t.rolls())
            t.act(rolls.roll, who=t.table.character(ask.roller).name, up_to=ask.id)
            assert ask.terms in [roll.terms for roll in t.rolls()[before:]]
        elif (patient := rng.choice(heroes)).treatments and rng.random() < 0.4:
            with contextlib.suppress(Refusal):
                t.treat(patient, rng.choice(patient.treatments))
        elif t.table.holds or clock.next_due(t.table) is not None:
            t.act(time.skip)
    assert all(hash(character.state) is not None for character in t.table.characters)


@seeds
def test_it_can_always_be_shown_and_treated(rules, command, seed):
    t, heroes, rng = scene(rules, command, seed)
    for _ in range(TICKS):
        for gm in (True, False):
            assert status(t.table, t.table.characters, gm=gm).lines
        assert all(cards.card(t.table, running).lines for running in t.table.live())
        if (patient := rng.choice(heroes)).treatments:
            assert len(set(patient.treatments)) == len(patient.treatments)
            with contextlib.suppress(Refusal):
                t.treat(patient, rng.choice(patient.treatments))
        if clock.next_due(t.table) is not None:
            t.act(time.skip)
