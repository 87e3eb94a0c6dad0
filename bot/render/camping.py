"""Making camp and moving on: who does, who is carried, and who is not with them."""

from bot.render import hazards, travel
from bot.render.account import sheltered
from bot.render.message import Button, Message, Press, Tone, say
from bot.render.text import bold, names, plain, small, with_notes
from rules_engine.core import Backdrop, Hazard
from rules_engine.core.common import SHELTER, WARM
from rules_engine.game.actions.camping import Campers
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import naming
from rules_engine.game.state.table import Character, Table
from rules_engine.names import listing

_ROOM_IN_A_PRESS = 70


def camped(table: Table, party: Campers, *, named: bool) -> Message:
    message, onlooker = Message(), Onlooker(table, gm=False)
    if together := party.able + party.helpless:
        shelter = onlooker.look(together[0])[SHELTER]
        where = sheltered(shelter) + ", out of the weather" * (shelter == WARM)
        message = say(
            f"⛺ {names(party.able)}: resting {where}." if party.able else "",
            f"Laid down {where}: {_helpless(table, party)}." if party.helpless else "",
            tone=Tone.GOOD,
        )
        for character in together:
            around = onlooker.look(character).within(Hazard)
            if inside := [h for h in around if h.is_left_on_foot and not isinstance(h, Backdrop)]:
                message += _still_in(table, character, inside[0])
        message += _not_kept_out(onlooker, together)
        if shelter == WARM:
            message += say(small("For a tent or the open air, give /camp a `shelter:`."))
    message += _cut_off(table, party) + _button(table, party, "March", named=named)
    return message + travel.way_on(table)


def marching(table: Table, party: Campers, *, named: bool) -> Message:
    message = say(
        f"🥾 {names(party.able)}: on the move, out of shelter." if party.able else "",
        f"Carried along, out of shelter: {_helpless(table, party)}." if party.helpless else "",
        tone=Tone.CALM,
    )
    message += _cut_off(table, party)
    going = {found.id for found in party.able + party.helpless}
    out = [found for found in table.characters if found.id in going]
    met = {number for found in out for number in found.state.exposed}
    weather = [r for r in table.known() if r.hazard.ambient and r.number in met]
    message = sum(hazards.cards(table, weather, out), message)
    message += _button(table, party, "Camp", named=named)
    return message + Message(buttons=travel.way_on(table).buttons[:1])


def _not_kept_out(onlooker: Onlooker, campers: list[Character]) -> Message:
    """The weather that this camp does not stop."""
    table, lines = onlooker.table, []
    looks = [(found, onlooker.look(found)) for found in campers]
    for hazard in (placed.hazard for placed in table.known() if not placed.hazard.is_left_on_foot):
        if reached := [who for who, c in looks if any(t.owner == hazard.key for t in c.timers)]:
            name = plain(naming.the(table, hazard, onlooker.world))
            lines.append(f"⚠️ Not safe from {name}: {names(reached)}.")
    return say(*lines, tone=Tone.WARY if lines else Tone.NONE)


def _helpless(table: Table, party: Campers) -> str:
    onlooker = Onlooker(table, gm=False)
    accounts = (Account(onlooker, character) for character in party.helpless)
    return listing(
        with_notes(bold(a.character.name), plain(a.worst.label) if a.worst else "cannot act")
        for a in accounts
    )


def _cut_off(table: Table, party: Campers) -> Message:
    return sum((_still_in(table, *each) for each in party.cut_off), Message())


def _still_in(table: Table, character: Character, hazard: Hazard) -> Message:
    where = plain(naming.the(table, hazard, table.world()))
    return say(f"⚠️ {bold(character.name)} is still in {where}.", tone=Tone.WARY)


def _button(table: Table, party: Campers, label: str, *, named: bool) -> Message:
    """There is none for more characters than a press can name."""
    everyone = (*party.able, *party.helpless, *(character for character, _ in party.cut_off))
    who = ".".join(str(character.id) for character in everyone) if named else ""
    press = Press(label.lower(), table.id, (who,) if who else ())
    return Message(buttons=[Button(label, press)] if len(who) <= _ROOM_IN_A_PRESS else [])
