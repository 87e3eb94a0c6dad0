"""Pressing buttons by their ids, as a script cannot: stale ones, and ones that were never sent."""

from copy import copy
from dataclasses import dataclass
from itertools import islice

from simcord.interactions import command_leaves

from bot.offline.transcript import buttons, label_of, menus, overflow
from bot.transport.controls import is_overflow

BUTTON, MENU = 2, 3


@dataclass(frozen=True)
class Control:
    """A button or a menu, with its message as that stood when it was seen."""

    message: object
    id: str
    label: str = ""
    values: tuple[str, ...] = ()
    """What a menu offers."""
    within: str = ""
    """The id of the More menu that a button has fallen into."""

    @property
    def verb(self):
        return self.id.split(":")[1]


def on_screen(game, viewer=None, *, newest=None):
    """The controls now on messages, in every channel and DM, optionally as one member sees them."""
    backend = game.server.recorder
    user = viewer and game.server.member(viewer).id
    found = []
    for channel, posted in backend.messages.items():
        readers = backend.channels[channel].recipient_ids
        for message in islice(reversed(posted.values()), newest):
            if not user or (message.visible_to(user) and (not readers or user in readers)):
                found += _controls(message)
    return found


def _controls(message):
    own = (menu for menu in menus(message) if not is_overflow(menu["custom_id"]))
    return [_control(message, part) for part in (*buttons(message), *own)] + [
        Control(copy(message), part["values"][0], part["label"], within=part["custom_id"])
        for part in overflow(message)
    ]


def _control(message, part):
    values = tuple(option["value"] for option in part.get("options", ()))
    return Control(copy(message), part["custom_id"], label_of(part), values)


async def press(game, name, control, values=None):
    """Send a press, whether or not the control is still there. Returns what was said."""
    data = {"custom_id": control.id, "component_type": BUTTON}
    if values is not None:
        data |= {"component_type": MENU, "values": list(values)}
    elif control.within:
        data = {"custom_id": control.within, "component_type": MENU, "values": [control.id]}
    game.player._member(name)._last_press = control.message, data
    return await game.play(f"{name}: repeat")


def commands(game):
    """Every slash command that Discord knows of, with its options."""
    return {
        " ".join(path): leaf.get("options", [])
        for root in game.server.recorder.commands[None].values()
        for path, leaf in command_leaves(root)
    }


async def tables(game):
    """Every table as it was last saved, with its mail."""
    store = game.bot.engine.store
    return await store.load(*(number for (number,) in await store.query("SELECT id FROM tables")))
