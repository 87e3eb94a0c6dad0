"""A message's menus and buttons, and a form's boxes, as Discord's components."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.render.message import MAX_ITEMS, MORE, Button, Form, Item, Look, Menu, Message, Press

MAX_BUTTONS = 5
MAX_ROWS = 5
MAX_LABEL = 80
PREFIX = "hz"
OVERFLOW = "more"
"""The verb of a menu of the buttons that did not fit. Each of its values is a button's id."""

_STYLES = {
    Look.PLAIN: discord.ButtonStyle.secondary,
    Look.MAIN: discord.ButtonStyle.primary,
    Look.DANGER: discord.ButtonStyle.danger,
}


def custom_id(press: Press) -> str:
    return ":".join(map(str, (PREFIX, press.verb, press.table, *press.args)))


def is_overflow(control: str) -> bool:
    return control.startswith(f"{PREFIX}:{OVERFLOW}:")


def view(message: Message) -> discord.ui.View:
    """The components alone. The view is stopped so that discord.py does not keep it."""
    made = discord.ui.View(timeout=None)
    for item in _items(message):
        made.add_item(item)
    made.stop()
    return made


def modal(form: Form) -> discord.ui.Modal:
    """Stopped like a view: its answer is routed by its id, so it outlives a restart."""
    made = discord.ui.Modal(title=form.title, custom_id=custom_id(form.press))
    for box in form.boxes:
        entry: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=box.name,
            placeholder=box.example,
            max_length=box.limit,
            required=box.required,
            style=discord.TextStyle.paragraph if box.lines else discord.TextStyle.short,
        )
        made.add_item(discord.ui.Label(text=box.label, component=entry))
    made.stop()
    return made


def _items(message: Message) -> Iterator[discord.ui.Item[Any]]:
    """The menus, one row of buttons with the main one first, and the other buttons as menus."""
    yield from map(_select, message.menus)
    buttons = sorted(message.buttons, key=lambda button: button.look is not Look.MAIN)
    rows = MAX_ROWS - len(message.menus)
    if rows > 1 or (rows and len(buttons) <= MAX_BUTTONS):
        yield from map(_button, buttons[:MAX_BUTTONS])
        buttons, rows = buttons[MAX_BUTTONS:], rows - 1
    items = [Item(button.label, custom_id(button.press)) for button in buttons]
    for start in range(0, len(items), MAX_ITEMS)[:rows]:
        yield _select(Menu(MORE, Press(OVERFLOW, 0, (start,)), items[start : start + MAX_ITEMS]))


def _button(button: Button) -> discord.ui.Button[Any]:
    return discord.ui.Button(
        label=button.label[:MAX_LABEL],
        custom_id=custom_id(button.press),
        style=_STYLES[button.look],
    )


def _select(menu: Menu) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=item.label[:100],
            value=item.value,
            description=item.note[:100] or None,
            default=item.chosen,
        )
        for item in menu.items[:MAX_ITEMS]
    ]
    return discord.ui.Select(
        custom_id=custom_id(menu.press),
        placeholder=menu.placeholder,
        options=options,
        max_values=len(options) if menu.several else 1,
    )
