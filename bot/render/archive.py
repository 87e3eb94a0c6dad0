"""Exporting, restoring and deleting a table."""

from collections.abc import Sequence

from bot.render import hazards, sheet
from bot.render.log import log_line
from bot.render.message import MAX_ITEMS, Button, Item, Look, Menu, Message, Press, say
from bot.render.status import status
from bot.render.supplies import supplies
from bot.render.table import settings
from bot.render.text import bold, counted, mentions, names, small
from rules_engine.core import Backdrop
from rules_engine.engine.exports import Contents
from rules_engine.game.archive.export import Exported
from rules_engine.game.sight.audience import visible
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Table
from rules_engine.names import listing


def exported(table: Table, file: Exported, contents: Contents) -> Message:
    return Message(files={"hazardbot-table.json": file.data}) + say(
        f"The table as of {table.calendar.show(table.now)}: {_inventory(table, contents)}. It "
        "holds secrets and NPCs' numbers, so keep it from the players.",
        f"⚠️ The log's oldest {file.left_out:,} entries do not fit." if file.left_out else "",
        small(f"/table restore reads it in any channel with no table. {_not_in_it(contents)}"),
    )


def brought_back(table: Table, contents: Contents) -> Message:
    return say(f"The file is sound: {_inventory(table, contents)}.", _not_in_it(contents))


def _inventory(table: Table, contents: Contents) -> str:
    parts = [counted(len(table.characters), "character"), counted(len(table.live()), "live hazard")]
    parts += [r.hazard.title for r in table.running() if isinstance(r.hazard, Backdrop)]
    if contents.entries:
        parts.append("the log")
    if contents.definitions:
        parts.append(f"the house rules for {listing(map(bold, contents.definitions))}")
    return listing(parts)


def _not_in_it(contents: Contents) -> str:
    others = f"its {counted(contents.other_gms, 'other GM')} (name them with /table gm)"
    lost = [others] * bool(contents.other_gms) + [
        "who plays whom (players claim their characters)",
        "each person's own choices, such as rolls:auto",
        "the steps for /undo",
    ]
    return f"A restore cannot bring back: {'; '.join(lost)}."


def every_view(table: Table, log: Sequence[Entry] = ()) -> list[Message]:
    """All the ways in which a table is shown, to prove that a restored one can be."""
    views = [
        settings(table),
        supplies(table),
        *(hazards.card(table, placed) for placed in table.live()),
    ]
    views += [say(hazards.heading(table, placed)) for placed in table.hazards if placed.is_listed]
    for gm in (True, False):
        views += [status(table, table.characters, gm=gm), hazards.index(table, gm=gm)]
    # How an entry's events are told does not depend on the rest of it, and most recur.
    seen = (*log, *visible(table, log, gm=False))
    views.append(Message([log_line(table, e) for e in {e.events: e for e in seen}.values()]))
    views.append(Message([table.calendar.show(at) for at in {entry.at for entry in log}]))
    return views + [sheet.sheet(table, c, gm=True, editable=True) for c in table.characters]


def restored(table: Table) -> Message:
    message = say(
        f"{mentions(table.gms)} restored a table. It is {table.calendar.show(table.now)}, "
        "and the clock is paused until the GM gives /time run."
    )
    if waiting := [found for found in table.characters if found.unclaimed]:
        message += say(
            f"Players, claim your characters: {names(waiting)}.",
            small("Use the menu or /character claim. Until then the GM rolls for them."),
        )
        items = [Item(found.name, str(found.id)) for found in waiting[:MAX_ITEMS]]
        message.menus.append(Menu("Claim", Press("claim", table.id), items, several=True))
    return message


def confirm_deletion(table: Table) -> Message:
    text = (
        f"Delete the table in <#{table.channel}>, with its "
        f"{counted(len(table.characters), 'character')} and its log? This cannot be undone."
    )
    hint = small("/table export keeps a copy.")
    return Message(
        [text, hint], [Button("Delete the table", Press("delete", table.id), Look.DANGER)]
    )
