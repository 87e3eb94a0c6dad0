"""A message, before it is fitted to Discord's limits."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from typing import Self

from msgspec import json

from bot.pictures import Picture

MAX_ITEMS = 25
"""The most that Discord shows in a menu, or among an option's suggestions."""
MORE = "More…"
"""The menu that holds a message's buttons after the fifth."""
_MARK = re.compile("^(✅|❌|⚠️|💀) ")
"""How a character fared, which belongs at the start of a line and nowhere else."""


class Tone(IntEnum):
    """How grave a message is. One with a tone is shown as a card of that colour."""

    NONE = 0
    CALM = 1
    """Facts, and things that are waited for."""
    GOOD = 2
    WARY = 3
    """Someone is worse off, or will be."""
    GRAVE = 4
    """Someone is down or dying, or harmed for good."""
    FATAL = 5


class Look(Enum):
    PLAIN = auto()
    MAIN = auto()
    DANGER = auto()


@dataclass(frozen=True, slots=True)
class Press:
    """What a button or menu does: the name of a handler in `bot.views`, and its arguments."""

    verb: str
    table: int = 0
    args: tuple[int | str, ...] = ()


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    press: Press
    look: Look = Look.PLAIN
    instead_of: str = ""
    """The label of a button that is left out, if it comes after this one."""


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    value: str
    note: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    press: Press
    items: list[Item]
    several: bool = False


@dataclass(frozen=True, slots=True)
class Box:
    name: str
    label: str
    example: str
    limit: int
    required: bool = False
    lines: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    """A pop-up with text boxes. Submitting it counts as a press."""

    title: str
    press: Press
    boxes: tuple[Box, ...]


@dataclass(slots=True)
class Message:
    lines: list[str] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    menus: list[Menu] = field(default_factory=list)
    pings: list[int] = field(default_factory=list)
    """The users whom it notifies. Mentioning anyone else does not."""
    files: dict[str, bytes] = field(default_factory=dict)
    """What a reply has attached, by name."""
    pictures: list[Picture] = field(default_factory=list)
    tone: Tone = Tone.NONE

    def __add__(self, other: Self) -> "Message":
        seen = {mark for b in self.buttons for mark in (b.label, b.press, b.instead_of)}
        return Message(
            self.lines + other.lines,
            self.buttons + [b for b in other.buttons if seen.isdisjoint((b.label, b.press))],
            self.menus + other.menus,
            list(dict.fromkeys(self.pings + other.pings)),
            self.files | other.files,
            self.pictures + other.pictures,
            max(self.tone, other.tone),
        )

    def run_on(self, other: Self) -> "Message":
        """As `+`, but it joins a line that ends in a space, or two that open with one name."""
        joined = self + other
        if self and other:
            last, first, seam = self.lines[-1], other.lines[0], len(self.lines)
            name, colon, rest = first.partition("**: ")
            if colon and last.startswith(name + colon):
                joined.lines[seam - 1 : seam + 1] = [f"{last} {rest[:1].upper()}{rest[1:]}"]
            elif last.endswith(" "):
                joined.lines[seam - 1 : seam + 1] = [last + _MARK.sub("", first)]
        return joined

    def read_by(self, reader: int) -> Self:
        """As a direct message to that person, if anyone is named. It can ping nobody else."""
        return replace(self, pings=[user for user in self.pings if reader in (0, user)])

    def __bool__(self) -> bool:
        return bool(self.lines)

    def packed(self) -> str:
        return json.encode(self).decode()

    @classmethod
    def unpacked(cls, packed: str) -> Self:
        return json.decode(packed, type=cls)


def say(*lines: str, tone: Tone = Tone.NONE) -> Message:
    return Message([line for line in lines if line], tone=tone)
