"""The end of a scene: what is over, who is not out of it, and each character's net harm."""

from msgspec.structs import replace

from bot.render.message import Button, Look, Message, Press, Tone, say
from bot.render.text import bold, capital, code, names, small
from rules_engine.core.events import Told
from rules_engine.game import turns
from rules_engine.game.actions import scenes
from rules_engine.game.sight.scene import NET_HARM, is_net_harm
from rules_engine.game.state import naming
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Placed, Table
from rules_engine.names import listing


def apart(table: Table, entries: list[Entry], *, gm: bool) -> tuple[list[Entry], Message]:
    """The entries without the scene's net harm, and then that as lines to copy."""
    rest = [
        replace(entry, events=events)
        for entry in entries
        if (events := tuple(event for event in entry.events if not is_net_harm(event)))
    ]
    heading = "Harm so far" if table.turns else capital(NET_HARM)
    return rest, net_harm([entry for entry in entries if gm or not entry.npc], heading)


def net_harm(entries: list[Entry], heading: str) -> Message:
    lines = [
        code(f"{entry.name}: {event.detail}")
        for entry in entries
        for event in entry.events
        if isinstance(event, Told) and is_net_harm(event) and event.detail
    ]
    return say(small(f"{heading}, to copy:"), *lines, tone=Tone.CALM) if lines else Message()


def over(table: Table, ended: list[Placed]) -> str:
    world = table.world()
    return listing(bold(capital(naming.called(placed, world))) for placed in ended)


def ended(table: Table, hazards: list[Placed]) -> Message:
    """The panel that follows says what ails those who are left."""
    gone = f"{over(table, hazards)}: over." if hazards else ""
    left = turns.in_peril(table)
    if not table.turns:
        message = say("The scene is over.", small(f"{gone} Any afflictions stay.".lstrip()))
        if not left:
            return message + say(tone=Tone.GOOD)
        return message + say(f"⚠️ Still dying: {names(left)}. /treat helps.", tone=Tone.GRAVE)
    going_on = f"⚠️ The scene is not over{f' for {names(left)}' if left else ''}, so turns go on."
    message = say(gone, going_on, tone=Tone.WARY)
    if not scenes.can_cut_short(table):
        return message + say(small("Press a treatment to help, or **Next turn** to play it out."))
    advice = "Press a treatment to help, or **End it anyway** to stop all but dying, with no roll."
    press = Press("cutshort", table.id, (table.prompt_id,))
    anyway = Button("End it anyway", press, Look.DANGER, instead_of="End scene")
    return message + Message([small(advice)], [anyway])
