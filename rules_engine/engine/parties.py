"""Steps that change two tables. Both are locked together, and commit together or not at all."""

from collections.abc import AsyncIterator, Callable, Generator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from rules_engine.engine.engine import Engine, NoTable, Outcome, new_table_id, outcome
from rules_engine.engine.sharing import finish, is_large, share
from rules_engine.errors import Refusal
from rules_engine.game.actions import parties
from rules_engine.game.actions.parties import Move
from rules_engine.game.mail.posts import open_reminder
from rules_engine.game.play import Play, Reply
from rules_engine.game.state.actor import Actor
from rules_engine.store import Change, Record, definitions, removal

Side = tuple[Record, Play]


@dataclass(frozen=True, slots=True)
class Moved:
    origin: Outcome[Move]
    destination: Outcome[Move]


async def split(engine: Engine, actor: Actor, who: str | None) -> Moved:
    """Give the actor's thread a table of its own."""
    if not actor.parent:
        raise Refusal("Open a thread in this channel, and give /table split there.")
    async with engine.open(actor) as here:
        if here[1].table.channel == actor.channel:
            raise Refusal("This thread has its own table. Bring others here with /character move.")
        actor.require_posts("split the table")
        record = Record(parties.offshoot(here[1].table, new_table_id(), actor), [])
        there = record, engine.play(record)
        moved = await _perform(actor, here[1], there[1], lambda a, b: parties.split(a, b, who))
        changes = _change(engine, there), _change(engine, here)
        await engine.store.create(*changes)
        engine.announce(*changes)
    return moved


async def move(engine: Engine, actor: Actor, who: str | int | None, to: Actor) -> Moved:
    """Move characters to the table of another channel, where `to` is the actor as seen there."""
    async with _open_both(engine, actor, to) as (here, there):
        moved = await _perform(actor, here[1], there[1], lambda a, b: parties.move(a, b, who))
        await engine.commit(_change(engine, here), _change(engine, there))
    return moved


async def merge(engine: Engine, actor: Actor, into: Actor) -> Moved:
    """Move everyone and the log to another table, and remove the actor's."""
    store = engine.store
    async with _open_both(engine, actor, into) as ((_, play), there):
        moved = await _perform(actor, play, there[1], parties.merge)
        crossing, old = moved.origin.value.crossing, play.table
        past = [entry async for _, entry in store.journal(old, old.counters.entries + 1)]
        history = Change(there[0], None, None)
        retold = map(crossing.retold, (*reversed(past), *play.entries))
        history.entries = await share(lambda: list(retold), large=is_large(old, news=past))
        history.newcomers = {
            (user, crossing.character(number), name)
            for user, number, name in await removal.seats(store, old.id)
        }
        change = _change(engine, there)
        change.also = definitions.rehoming(old.id, there[0].table.id)
        await removal.delete_table(store, old.id, history, change)
        engine.announce(change)
    return moved


@asynccontextmanager
async def _open_both(engine: Engine, actor: Actor, other: Actor) -> AsyncIterator[list[Side]]:
    origin = await engine.locate(actor)
    destination = await engine.locate(other)
    if origin is None:
        raise NoTable
    if destination is None:
        raise Refusal("That channel has no table. Start one there with /table start.")
    if origin == destination:
        raise Refusal("That is this same table. /table split gives a thread one of its own.")
    async with engine.locks.locked(origin, destination):
        loaded = await engine.store.load(origin, destination)
        records = {record.table.id: record for record in loaded}
        if len(records) < 2:
            raise Refusal("One of those tables has just been removed.")
        yield [await engine.catch_up(records[number]) for number in (origin, destination)]


async def _perform(
    actor: Actor, here: Play, there: Play, action: Callable[[Play, Play], Move]
) -> Moved:
    """Run an action on both tables, and play each on.

    The reply tells of the table that the actor's channel is left with. The other posts its news.
    """
    plays = (here, there)
    replying = there if there.table.channel == actor.channel else here
    waits = [(post.delivered, post.nudged) for p in plays if (post := open_reminder(p.mail))]
    asked = {ask.player for play in plays for ask in play.table.asks}

    def steps() -> Generator[None, None, Move]:
        conclusions = [
            play.begin(actor, Reply.PUBLIC)
            if play is replying
            else play.begin(replace(actor, channel=play.table.channel, parent=0), Reply.NONE)
            for play in plays
        ]
        done = action(here, there)
        for conclude in conclusions:
            yield from conclude()
        return done

    done = await finish(steps(), large=any(is_large(play.table, play.mail) for play in plays))
    # A roll that is asked again at its new table does not start the wait for its player afresh.
    reminder = open_reminder(there.mail)
    if waits and reminder and {ask.player for ask in there.table.asks} <= asked:
        reminder.delivered, reminder.nudged = max(waits)
    return Moved(outcome(here, done), outcome(there, done))


def _change(engine: Engine, side: Side) -> Change:
    """A table's half of a move, which forgets every undo step."""
    record, play = side
    change = engine.change(record, play)
    change.undone = range(record.table.counters.undo_step + 1)
    change.newcomers = record.table.seats()
    return change
