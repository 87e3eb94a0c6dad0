"""A character's sheet, with menus for the circumstances that matter now."""

from typing import Any

from bot.render import hazards
from bot.render.message import Button, Item, Menu, Message, Press, Tone, say
from bot.render.text import bold, capital, names, plain, small
from rules_engine.core import Choice, Field, Hazard, Subject, Switch
from rules_engine.core.common import ACTIVITY, SHELTER
from rules_engine.core.fields import Scope
from rules_engine.game.actions.fields import PERSONAL, declared, personal_field
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Character, Table
from rules_engine.units import parse_whole

_MAX_MENUS = 5


def summary(onlooker: Onlooker, character: Character) -> str:
    """Such as `ST 10, DX 10, IQ 10, HT 12, HP 12/12, FP 10/10`."""
    c = onlooker.look(character)
    scores = [f"{name} {value}" for name, value in onlooker.scores(c).items()]
    return ", ".join([*scores, *(plain(pool.reading(c)) for pool in onlooker.pools(c))])


def sheet(table: Table, character: Character, *, gm: bool, editable: bool) -> Message:
    onlooker = Onlooker(table, gm=gm)
    who = f"<@{character.player}>" if character.player else "NPC"
    if not onlooker.sees_numbers(character):
        return say(f"{bold(character.name)} is an NPC. Only the GM sees their sheet.")
    c = onlooker.look(character)
    headline = {*onlooker.scores(c), *(pool.name for pool in onlooker.pools(c))}
    skills = [f"{name} {level}" for name, level in sorted(character.sheet.skills.items())]
    sections: dict[str, list[str]] = {
        "Traits": [],
        "Noted, with no effect here": list(character.sheet.notes),
        "Skills": skills,
        "Circumstances": [],
    }
    for field in declared(table, PERSONAL):
        if field.key in c.values and field.name not in headline:
            heading, words = _entry(c, field)
            sections.setdefault(heading, []).append(words)
    sections["Circumstances"] = sections.pop("Circumstances")
    message = say(
        f"{bold(character.name)} ({who}{', away' * character.away})",
        summary(onlooker, character),
        *(f"{name}: {plain(', '.join(items))}" for name, items in sections.items() if items),
        tone=Tone.CALM,
    )
    if editable:
        message.menus = menus(table, character, c)
    return message


def which_is_meant(table: Table, named: list[Character], field: str, value: str) -> Message:
    pool, wanted = personal_field(table, field).name, parse_whole(value)
    message = say(
        f"Is {wanted} the {pool} that {names(named)} will have left, or a new maximum?",
        small(f"Use /adjust for a wound or healing, and field:maximum {pool} for the sheet."),
    )
    for maximum, label in enumerate((f"{wanted} {pool} left", f"Maximum {wanted}")):
        press = Press("meant", table.id, (named[0].id, pool, maximum, wanted))
        message.buttons += [Button(label, press)] * (len(named) == 1)
    return message


def recognised(table: Table, character: Character, *, is_new: bool) -> Message:
    """What an import made of a file, for whoever sent it."""
    kept = "" if is_new else " Wounds and afflictions are as they were."
    return (
        say(f"This is what was read from the sheet.{kept}")
        + sheet(table, character, gm=not character.player, editable=False)
        + say(small("If anything is missing or misread, mend it with /character set."))
    )


def _entry(c: Subject, field: Field[Any]) -> tuple[str, str]:
    """Its heading on the sheet, and its words."""
    heading = "Circumstances" if field.scope is Scope.CIRCUMSTANCE else "Traits"
    words = field.name if isinstance(field, Switch) else f"{field.name} {field.show(c[field])}"
    own = (ruleset.on_sheet(field, c[field]) for ruleset in c.ruleset.lineage)
    return next(filter(None, own), (heading, words))


def menus(table: Table, character: Character, c: Subject) -> list[Menu]:
    """One menu for each choice that the hazards around them read, and one for the yes-or-nos."""
    read = (field for hazard in c.within(Hazard) for field in hazard.circumstances)
    relevant = [c.ruleset.fields.get(field.key, field) for field in read]
    fields: list[Field[Any]] = list(dict.fromkeys(relevant)) or [ACTIVITY, SHELTER]
    made = [
        Menu(
            capital(field.name),
            Press("set", table.id, (character.id, field.name)),
            [
                Item(f"{capital(field.name)}: {option}", option, chosen=option == c[field])
                for option in field.options
            ],
        )
        for field in fields
        if isinstance(field, Choice)
    ]
    switches = [
        Item(f"{capital(field.name)}: {field.show(c[field])}", field.name, field.help)
        for field in fields
        if isinstance(field, Switch)
    ]
    if switches:
        flip = Menu("Turn on or off", Press("flip", table.id, (character.id,)), switches)
        made = [*made[: _MAX_MENUS - 1], flip]
    return made[:_MAX_MENUS]


def joins(table: Table, made: list[Character]) -> Message:
    """New characters, and how they stand in the hazards that players know of."""
    scores = summary(Onlooker(table, gm=False), made[0])
    news = f"{names(made)} {'joins' if len(made) == 1 else 'join'} the table"
    message = say(f"{news}: {scores}." if scores else f"{news}.")
    for placed in table.known():
        if inside := [found for found in made if placed.number in found.state.exposed]:
            message.lines += hazards.card(table, placed, only=inside).lines
    return message
