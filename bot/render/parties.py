"""What a split, a merge or a move has done."""

from bot.render import hazards
from bot.render.message import Button, Message, Press, say
from bot.render.text import bold, mentions, names, plain, small
from rules_engine.game.actions.parties import Move, NeedsConsent
from rules_engine.game.state import naming
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.table import Table
from rules_engine.journey.supplies import UNIT
from rules_engine.journey.way import Travelling
from rules_engine.journey.weather import Weather
from rules_engine.names import listing
from rules_engine.units.amounts import show_amount

_NO_UNDO = "/undo does not reach back past this."


def split(table: Table, move: Move) -> Message:
    party = f", with {names(move.arrivals)}" if move.arrivals else ""
    message = say(f"This thread now has its own table and clock{party}.")
    kept = [each.title for each in (table.backdrop(Weather), table.backdrop(Travelling)) if each]
    message += say(f"It carries on with {listing(kept)}." if kept else "", _taken(move))
    for card in hazards.cards(table, table.known(), table.characters):
        message.lines += card.lines
    return message + say(small(f"/table merge here rejoins the main table. {_NO_UNDO}"))


def merged(destination: Table, move: Move) -> Message:
    heading = f"This table has joined the one in <#{destination.channel}>, and keeps its time."
    return say(heading) + _changes(move)


def moved(destination: Table, move: Move) -> Message:
    travellers = listing(map(bold, move.names))
    return say(f"{travellers} moved to the table in <#{destination.channel}>.") + _changes(move)


def request(table: Table, asked: NeedsConsent, to: Actor) -> Message:
    buttons = [
        Button(f"Let {found.name} go", Press("allow", table.id, (found.id, to.channel, to.parent)))
        for found in asked.travellers
    ]
    who = names(asked.travellers)
    text = f"{mentions(asked.gms)} {who} would like to go to the table in <#{to.channel}>."
    note = small("A GM has to allow it, as /undo does not reach back past a move.")
    return Message([text, note], buttons, pings=asked.gms)


def _changes(move: Move) -> Message:
    world = move.crossing.here.world
    told = (r for r in move.crossing.left if not (r.secret or r.of_the_weather))
    left = listing(naming.called(r, world) for r in told)
    counted = listing(move.now_counted)
    renamed = [
        f"That table already has a {bold(name)}, so this one is now {bold(arrival.name)}."
        for name, arrival in zip(move.names, move.arrivals, strict=True)
        if name != arrival.name
    ]
    return say(
        *renamed,
        _taken(move),
        f"That table now counts {counted} for everyone. /supplies changes that." if counted else "",
        f"Left behind: {plain(left)}." if left else "",
        small(_NO_UNDO),
    )


def _taken(move: Move) -> str:
    units = move.crossing.here.world.units
    amounts = [
        f"{show_amount(n / UNIT, need, units)} of {need}" for need, n in move.supplies.items() if n
    ]
    return f"Taken along: {listing(amounts)}." if amounts else ""
