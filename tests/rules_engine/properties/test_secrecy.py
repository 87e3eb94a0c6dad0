"""A secret hazard, whichever it is, changes nothing that a player can look at."""

import random
from contextlib import suppress

import pytest

from bot.render import hazards, privacy, sheet
from bot.render.entries import story
from bot.render.ledger import ledger
from bot.render.results import post, results
from bot.render.status import status
from rules_engine.core import DYING, Rolled
from rules_engine.dice import ScriptedDice
from rules_engine.engine.privacy import Presence
from rules_engine.errors import Refusal
from rules_engine.game import clock
from rules_engine.game.actions import hazards as actions
from rules_engine.game.sight.audience import visible
from rules_engine.game.sight.onlooker import Onlooker
from tests.support.hazards import CASES, dress, start
from tests.support.tabletop import Tabletop

pytestmark = pytest.mark.parametrize(
    ("rules", "command", "seed"), [(*case, index) for index, case in enumerate(CASES)]
)

TICKS = 8


def party(rules, command, seed):
    rng = random.Random(f"{command} {seed}")
    t = Tabletop(rules, seed=seed)
    heroes = [t.add("Ana"), t.add("Ben"), t.add("Thug", npc=True)]
    dress(t, heroes[1], rng)
    return t, heroes, rng


def players_view(t):
    table = t.table
    views = [
        status(table, table.characters, gm=False),
        hazards.index(table, gm=False),
        *(ledger(table, table.characters, gm=False) for r in table.ruleset.roots if r.ledger),
        results(table, [], gm=False),
        *(status(table, [found], gm=False) for found in table.characters),
        *(sheet.sheet(table, found, gm=False, editable=True) for found in table.characters),
        privacy.kept([Presence(table, [])], table.characters[0].player),
        *(post(table, mail) for mail in t.mail if not mail.gm),
    ]
    shown = [
        (m.lines, m.pictures, [b.label for b in m.buttons], [x.items for x in m.menus])
        for m in views
        if m
    ]
    log = [
        (e.at, e.name, story(table, e.events, in_full=True))
        for e in visible(table, t.entries, gm=False)
    ]
    return shown, log


def next_wait(t):
    return max((clock.next_due(t.table) or t.table.now + 60) - t.table.now, 1)


def test_the_table_looks_as_if_it_had_never_started(rules, command, seed):
    t, _, rng = party(rules, command, seed)
    untouched, _, _ = party(rules, command, seed)
    start(t, command, rng, secret=True)
    for _ in range(TICKS):
        assert players_view(t) == players_view(untouched)
        wait = next_wait(t)
        t.advance(wait)
        untouched.advance(wait)
    if t.table.live():
        t.end()
    assert players_view(t) == players_view(untouched)


class Unlucky:
    """Dice that fail most rolls without a critical, so that two tables fare alike."""

    def __init__(self, rules):
        self.share = 0.7 if rules.startswith("gurps") else 0.3

    def draw(self, count, faces):
        return [faces[int(len(faces) * self.share)]] * count


def hardy(rules, command, seed):
    t, heroes, _ = party(rules, command, seed)
    t.source = ScriptedDice(then=Unlucky(rules))
    if rules.startswith("gurps"):
        heroes[0].set(HP=100)
    return t, heroes[0]


def start_alike(t, command, seed, **kwargs):
    return start(t, command, random.Random(seed), who="Ana", **kwargs)


def known(t, hero):
    onlooker = Onlooker(t.table, gm=False)
    c = onlooker.look(hero.character)
    return {found.label(c) for found in onlooker.afflictions(c)}, c.circumstances


def test_it_does_not_show_in_what_the_same_hazard_has_done_openly(rules, command, seed):
    t, ana = hardy(rules, command, seed)
    start_alike(t, command, seed)
    for _ in range(2):
        t.advance(next_wait(t))
    if t.table.live():
        t.end()
    before = known(t, ana)
    start_alike(t, command, seed, secret=True)
    assert known(t, ana) == before


def test_it_does_not_hide_what_the_same_hazard_then_does_openly(rules, command, seed):
    (t, ana), (untouched, twin) = hardy(rules, command, seed), hardy(rules, command, seed)
    start_alike(t, command, seed, secret=True)
    if t.table.live():
        t.end()
    if not ana.c.able or ana.c.marked(DYING):
        return
    for each in (t, untouched):
        start_alike(each, command, seed)
    seen = Onlooker(t.table, gm=False).look(ana.character).conditions
    shared = [key for key in twin.c.conditions if key in ana.c.conditions and not key[-1].isdigit()]
    assert [key for key in shared if key not in seen] == []


def opening_workings(t, command, seed, waits):
    """Of an open hazard's first roll of each kind, less what is put down to circumstances."""
    seen, workings = len(t.entries), {}
    start_alike(t, command, seed)
    for _ in range(waits):
        t.advance(next_wait(t))
    events = (event for entry in t.entries[seen:] if not entry.secret for event in entry.events)
    for terms in (event.terms for event in events if isinstance(event, Rolled)):
        workings.setdefault(terms.title, [m for m in terms.mods if m.label != "circumstances"])
    return workings


def test_it_is_never_named_in_the_working_of_an_open_roll(rules, command, seed):
    (t, _), (untouched, _) = hardy(rules, command, seed), hardy(rules, command, seed)
    start_alike(t, command, seed, secret=True)
    for _ in range(3):
        t.advance(next_wait(t))
    if t.table.live():
        t.end()
    shown = opening_workings(t, command, seed, 1)
    expected = opening_workings(untouched, command, seed, 1)
    for title in list(shown)[:1]:
        if title not in expected:  # A secret has spared them the rolls that come before it.
            expected = opening_workings(hardy(rules, command, seed)[0], command, seed, 100)
        assert shown[title] == expected.get(title, [])


def test_once_it_is_revealed_players_see_what_the_gm_sees(rules, command, seed):
    t, heroes, rng = party(rules, command, seed)
    start(t, command, rng, secret=True)
    for _ in range(3):
        t.advance(next_wait(t))
    t.act(actions.reveal, None)
    seen = Onlooker(t.table, gm=False).look(heroes[0].character)
    assert (seen.conditions, seen.values) == (heroes[0].c.conditions, heroes[0].c.values)
    own = [entry for entry in t.entries if entry.name == "Ana"]
    assert [(e.at, story(t.table, e.events)) for e in visible(t.table, own, gm=False)] == [
        (e.at, story(t.table, e.events)) for e in own
    ]


def test_it_can_run_beside_any_open_hazard_and_the_players_view_can_always_be_shown(
    rules, command, seed
):
    t, heroes, rng = party(rules, command, seed)
    others = [other for ruleset, other in CASES if ruleset == rules]
    for each, secret in rng.sample(
        [(command, True), (command, False), (rng.choice(others), False)], 3
    ):
        start(t, each, rng, secret=secret)
        for _ in range(2):
            if (patient := rng.choice(heroes)).treatments:
                with suppress(Refusal):
                    t.treat(patient, rng.choice(patient.treatments))
            t.advance(next_wait(t))
            assert "🔒" not in str(players_view(t))
