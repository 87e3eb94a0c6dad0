"""What a group can rely on, in every hazard of every ruleset, whatever they do.

`HAZARDBOT_WALKS=20 pytest tests/bot/properties/test_trust.py` plays twenty times as much.
"""

import os
import re

import pytest

from bot.render import hazards as cards
from bot.render.status import status
from bot.render.text import about, plain
from rules_engine import catalogue
from rules_engine.core import DEAD, DYING, HELPLESS, PERMANENT, UNCONSCIOUS, Treatment
from rules_engine.core.context import End
from rules_engine.core.events import Changed, Gained, Gravity, Lost
from rules_engine.core.ticks import owner
from rules_engine.game.actions import time
from rules_engine.game.play import Reply
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.audience import visible
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.sight.risk import at_worst
from rules_engine.game.state.journal import is_news
from rules_engine.game.state.table import Reason
from rules_engine.game.ticking.timeline import Timeline
from rules_engine.units import show_number
from tests.bot.properties.invariants import standing
from tests.bot.properties.scene import HOUSE, Scene
from tests.support.hazards import CASES
from tests.support.tabletop import GM

STEPS = 24
WALKS = int(os.environ.get("HAZARDBOT_WALKS", "1"))
EVERY_CASE = [*CASES, *((rules, HOUSE) for rules in catalogue.RULESETS)]
POOLS = list(
    dict.fromkeys(pool for ruleset in catalogue.DECLARED for pool in ruleset.pools.values())
)


def health(c):
    """Each pool, signed so that more is better."""
    return {pool.name: pool.current(c) * (-1 if pool.rising else 1) for pool in POOLS}


def bearing(conditions, *marks):
    return {(found.key, mark) for found in conditions for mark in marks if found.bears(mark)}


class Witness:
    """Watches each tick as it is run, and each step as the players see it."""

    def __init__(self, scene, monkeypatch):
        self.scene = scene
        self.backend = scene.backend
        self.fatal = {}
        """Whether each asked roll was shown as one that could kill."""
        play, commit = Timeline._play, Timeline._commit

        def watched_play(timeline, character, timer, *args, **kwargs):
            self.tick = character, timer, owner(timeline.stage.subject(character, None), timer)
            return play(timeline, character, timer, *args, **kwargs)

        def watched_commit(timeline, played):
            before = [timeline.stage.subject(member, c.context) for member, c, _ in played.results]
            for old, (member, c, _) in zip(before, played.results, strict=True):
                self.check_risk_was_shown(member, old, c)
                self.check_promises(timeline.table, member, old, c, played)
            commit(timeline, played)

        monkeypatch.setattr(Timeline, "_play", watched_play)
        monkeypatch.setattr(Timeline, "_commit", watched_commit)

    def check_risk_was_shown(self, member, old, c):
        patient, timer, rule = self.tick
        harms = (HELPLESS, UNCONSCIOUS, DYING, DEAD, PERMANENT)
        new = bearing(c.conditions.values(), *harms) - bearing(old.conditions.values(), *harms)
        worse = any(now < health(old)[name] for name, now in health(c).items())
        if isinstance(rule, Treatment) and (new or worse) and not c.world.secrets:
            offer = self.scene.offers.get((rule.key, patient.id))
            assert rule.risk and (not offer or offer.harm), f"{rule} did harm unannounced"
        fatal = any(mark in (DYING, DEAD) for _, mark in new)
        warned = self.fatal.pop((member.id, *timer.key), True)
        if fatal and not isinstance(rule, Treatment) and not c.world.secrets:
            assert warned, f"{timer} killed unannounced"

    def check_promises(self, table, member, old, c, played):
        """A time that `/status` gave is kept, unless there is news of the character."""
        _, fired, _ = self.tick
        kept = {(timer.key, timer.remaining) for timer in c.timers}
        promised = (u.timer for u in Onlooker(table, gm=True).upcoming(old) if not u.spec.quiet)
        broken = [t for t in promised if t.remaining and (t.key, t.remaining) not in kept]
        told = [event for _, subject, _ in played.results for _, event in subject.events]
        if broken and member.id:
            ends_it = any(isinstance(order, End) for order in c.orders)
            assert ends_it or any(map(is_news, told)) or (told and not played.quiet), fired

    async def watch(self, step):
        before, start = await self.backend.table(), len(self.backend.entries)
        onlooker = Onlooker(before, gm=False)
        self.fatal = {
            (a.character, a.owner, a.tick): at_worst(onlooker, a) & {DYING, DEAD}
            for a in before.asks
        }
        if step not in (Scene.roll, Scene.roll_through):
            self.fatal.clear()
        self.scene.said.clear()
        if await step(self.scene):
            after, entries = await self.backend.table(), self.backend.entries[start:]
            text = "\n".join(self.scene.said)
            print(step.__name__, text, sep="\n")
            check_stops(before, after, entries, text, by_the_gm=step in CLOCK_MOVES)
            check_agreement(after, entries, text, at_once=after.now == before.now)
            for event in (event for entry in entries for event in entry.events):
                if isinstance(event, Changed) and event.cause in ("healing", "rest", "recovery"):
                    assert (event.after < event.before) == (event.pool == "rads")


def check_stops(before, after, entries, text, *, by_the_gm):
    stopped = {stop.character for stop in after.stops if stop.reason is not Reason.UNCONSCIOUS}
    for entry in entries:
        old = before.character(entry.character)
        dying = {key for key, _ in bearing(old.state.conditions, DYING)} if old else set()
        grave = {
            e.key for e in entry.events if isinstance(e, Gained) and e.gravity >= Gravity.DYING
        }
        if grave - dying and not entry.npc:
            assert (entry.at, entry.character in stopped) == (after.now, True)
    for old in (found for found in before.characters if found.player):
        new = after.character(old.id)
        if bearing(new.state.conditions, DYING, DEAD) - bearing(old.state.conditions, DYING, DEAD):
            assert old.id in stopped
            if not any(after.is_secret(stop.hazard_id) for stop in after.stops):
                left = Account(Onlooker(after, gm=False), new).time_left
                assert "⏸️" in text and (left is None or f"{about(left)} left" in text)
    waiting = {stop.character for stop in before.stops if stop.reason is not Reason.UNCONSCIOUS}
    if waiting and not by_the_gm:
        if "advance is called off" in text:  # A pause for breath goes with its advance.
            waiting -= {stop.character for stop in before.stops if stop.reason is Reason.STRETCH}
        assert waiting <= stopped and after.now == before.now


def check_agreement(table, entries, text, *, at_once):
    """What was just said of each player's character is what `/status` says."""
    for character in (found for found in table.characters if found.player):
        account = Account(Onlooker(table, gm=False), character)
        shown = "\n".join(status(table, [character], gm=False).lines)
        said = " ".join(x for x in text.splitlines() if f"**{character.name}**" in x[:40])
        assert len(set(lines := shown.splitlines())) == len(lines), "something is said twice"
        if not account.c.alive:
            continue
        if penalties := re.findall(r"Penalties: [^.]+", said):
            assert f"{penalties[-1]}\n" in f"{shown}\n"
        # A line about an earlier moment has that moment's figures. A digest has the latest.
        latest = said if at_once else said.rpartition(f"**{character.name}**")[2]
        for pool in account.pools if at_once or re.search(r"\d rolls, ", latest) else ():
            if ends := re.findall(rf"{pool.label(account.c)} \S+ → (\S+)\.(?: |$)", latest, re.I):
                assert ends[-1] == show_number(pool.current(account.c))
        own = [
            entry for entry in visible(table, entries, gm=False) if entry.character == character.id
        ]
        last = {e.key: e for entry in own for e in entry.events if isinstance(e, Gained | Lost)}
        # A secret may end what they know of, with no word said.
        for key, event in () if account.c.world.secrets else last.items():
            stands = any(found.key == key for found in account.carried)
            if isinstance(event, Gained) and key != "levels":
                assert stands and plain(event.label).lower() in shown.lower(), event
            else:
                assert not stands, event
        check_cards(table, character, account, shown)


def check_cards(table, character, account, shown):
    for running in table.known():
        if running.number in character.state.exposed and "more." not in shown:
            card = "\n".join(cards.card(table, running, only=[character]).lines)
            for target in re.findall(r"\*\* needs (-?\d+)", card):
                assert f"needs {target}" in shown


async def heal(scene):
    def pools(table):
        return [
            health(Onlooker(table, gm=gm).look(c)) for c in table.characters for gm in (True, False)
        ]

    table = await scene.backend.table()
    if table.asks or table.holds:
        return False
    before = pools(table)
    accepted = await scene.move_a_pool(heals=True)
    for old, new in zip(before, pools(await scene.backend.table()), strict=True):
        assert all(new[name] >= old[name] for name in old)
    return accepted


async def undo_a_command(scene):
    """One undo takes back a command, and every press that it asked for."""
    before = await scene.backend.engine.view(GM)
    if before.asks or before.halts():
        return False
    if not await scene.rng.choice((scene.start, scene.advance, scene.treat, scene.relieve))():
        return False
    for _ in range(30):
        table = await scene.backend.table()
        if table.asks:
            await scene.rng.choice((scene.roll, scene.roll, scene.roll_through))()
        elif table.halts():
            await scene.do(GM, time.resume, table.prompt_id, reply=Reply.NONE)
    after = (await scene.backend.engine.undo(GM)).table
    assert (after.now, standing(after, after.now)) == (before.now, standing(before, before.now))
    await scene.do(GM, time.run)
    return False


CLOCK_MOVES = (Scene.advance, Scene.go_on)
MOVES = {
    Scene.roll: 6,
    Scene.roll_through: 3,
    Scene.treat: 6,
    Scene.go_on: 7,
    Scene.advance: 3,
    Scene.wait: 3,
    Scene.start: 1,
    Scene.start_another: 1,
    Scene.start_a_secret: 0.5,
    Scene.relieve: 1,
    Scene.move_a_pool: 1,
    heal: 2,
    undo_a_command: 1,
}


@pytest.mark.parametrize("seed", range(WALKS))
@pytest.mark.parametrize(("rules", "command"), EVERY_CASE)
async def test_no_surprise_and_nothing_said_that_is_not_so(
    backend, monkeypatch, rules, command, seed
):
    scene = Scene(backend, command, f"{rules} {seed}")
    witness = Witness(scene, monkeypatch)
    await scene.set_up(rules)
    for step in scene.rng.choices(list(MOVES), list(MOVES.values()), k=STEPS):
        await witness.watch(step)
