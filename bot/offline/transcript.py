"""What the members of the simulated server saw: every post and every edit, in order."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from discord import ComponentType
from simcord.backend.models import Message as Stored
from simcord.components import walk_components

from bot.interactions.responder import STOPGAP
from bot.offline.strict import Payload, StrictBackend, is_thinking
from bot.render.unmarked import unmarked
from bot.transport.controls import is_overflow


@dataclass(frozen=True)
class Message:
    """A post or an edit. `to` names the one member who sees it, if it is private."""

    line: int
    channel: str
    text: str
    to: str | None
    edited: bool
    pinged: list[str]
    buttons: list[str]
    files: list[str]
    colour: str | None = None
    """That of its card, as `#rrggbb`, if it is one."""

    @property
    def plain(self) -> str:
        """The text as it reads on screen, with its Markdown applied and gone."""
        return unmarked(self.text)

    def __str__(self) -> str:
        notes = [f"#{self.channel}"] if self.channel != "DM" else ["DM"]
        notes += [f"only {self.to} sees this"] * bool(self.to) + ["edited"] * self.edited
        parts = [
            self.plain,
            " ".join(f"[{label}]" for label in self.buttons),
            *(f"File: {name}" for name in self.files),
        ]
        body = textwrap.indent("\n".join(filter(None, parts)), "    ")
        return f"  bot ({', '.join(notes)})\n{body}"


class Recorder(StrictBackend):
    """simcord's backend, noting each message as it stood when the bot posted or edited it.

    Listening to the gateway would not do, since private replies never cross it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.line = 0
        self.seen: list[Message] = []
        self.files: dict[str, bytes] = {}
        self._stopgaps: list[tuple[Stored, Message]] = []

    def commit_message(self, message: Stored, *, broadcast: bool = True) -> Stored:
        message = super().commit_message(message, broadcast=broadcast)
        if message.author_id == self.bot_user.id and not is_thinking(message):
            self._record(message, edited=False, pinged=self._notified(message))
        return message

    def edit_message(self, channel_id: int, message_id: int, fields: Payload) -> Stored:
        # The edit that replaces "thinking…" is the first that anyone sees of a deferred reply.
        edited = not is_thinking(self.get_message(channel_id, message_id))
        message = super().edit_message(channel_id, message_id, fields)
        self._record(message, edited=edited, pinged=[])
        if message.content == STOPGAP:
            self._stopgaps.append((message, self.seen[-1]))
        return message

    def forget_placeholders(self) -> None:
        """Leave out those that the bot has cleared away, like the "thinking…" that they were."""
        while self._stopgaps:
            message, entry = self._stopgaps.pop()
            if message.id not in self.messages.get(message.channel_id, ()):
                self.seen[:] = [other for other in self.seen if other is not entry]

    def catch_up(self) -> None:
        """Move the simulated clock on to the real time."""
        self.advance_clock(max(0, (datetime.now(UTC) - self.clock.now()).total_seconds()))

    def show(self, member: str, channel_id: int, lines: list[str]) -> None:
        """Note what a member's own client shows outside any message: a form, or suggestions."""
        channel = self._channel_name(channel_id)
        self.seen.append(Message(self.line, channel, "\n".join(lines), member, False, [], [], []))

    def _record(self, message: Stored, *, edited: bool, pinged: list[str]) -> None:
        for file in message.attachments:
            self.files[file["filename"]] = self.cdn.get(file["url"]) or b""
        reader = self.only_reader(message)
        text = "\n".join(filter(None, _texts(message)))
        self.seen.append(
            Message(
                line=self.line,
                channel=self._channel_name(message.channel_id),
                text=re.sub(r"(?<!\\)<(@!?|#|t:)(\d+)(?::(\w))?>", self._spell_out, text),
                to=self.users[reader].name if reader else None,
                edited=edited,
                pinged=pinged,
                buttons=[label_of(button) for button in buttons(message)],
                files=[file["filename"] for file in message.attachments],
                colour=_colour(message),
            )
        )

    def _notified(self, message: Stored) -> list[str]:
        names = [self.users[user].name for user in self.pinged(message)]
        return names + ["@everyone"] * message.mention_everyone

    def _channel_name(self, channel_id: int) -> str:
        channel = self.channels[channel_id]
        if channel.is_thread and channel.parent_id:
            return f"{self._channel_name(channel.parent_id)}/{channel.name}"
        return channel.name or "DM"

    def _spell_out(self, markup: re.Match[str]) -> str:
        """A mention or a timestamp, as a Discord client shows it."""
        kind, number = markup[1], int(markup[2])
        if kind == "t:" and markup[3] == "R":
            return _relative(number - self.clock.now().timestamp())
        if kind == "t:" and number < 2**37:
            return f"{datetime.fromtimestamp(number, UTC):%Y-%m-%d %H:%M}"
        if kind == "#" and number in self.channels:
            return f"#{self._channel_name(number)}"
        return f"@{self.users[number].name}" if number in self.users else markup[0]


def buttons(message: Stored) -> list[Payload]:
    parts = walk_components(message.components)
    return [part for part in parts if part["type"] == ComponentType.button.value]


def menus(message: Stored) -> list[Payload]:
    controls = (part for part in walk_components(message.components) if "custom_id" in part)
    return [part for part in controls if part["type"] != ComponentType.button.value]


def overflow(message: Stored) -> list[Payload]:
    """The buttons that have fallen into a More menu, each as that menu with it chosen."""
    return [
        menu | {"label": option["label"], "values": [option["value"]]}
        for menu in menus(message)
        if is_overflow(menu["custom_id"])
        for option in menu["options"]
    ]


def label_of(control: Payload) -> str:
    emoji = control.get("emoji") or {}
    return str(control.get("label") or control.get("placeholder") or emoji.get("name", ""))


def _colour(message: Stored) -> str | None:
    return next((f"#{embed['color']:06x}" for embed in message.embeds if "color" in embed), None)


def _texts(message: Stored) -> Iterator[str | None]:
    yield message.content
    for embed in message.embeds:
        yield embed.get("author", {}).get("name")
        yield embed.get("title")
        yield embed.get("description")
        for field in embed.get("fields", ()):
            yield from (field["name"], field["value"])
        yield embed.get("footer", {}).get("text")
    yield from (part.get("content") for part in walk_components(message.components))
    for menu in menus(message):
        options = (
            option["label"] + (f" ({note})" if (note := option.get("description")) else "")
            for option in menu.get("options", ())
        )
        yield f"{label_of(menu)} ▾ {' | '.join(options)}".strip()


def _relative(seconds: float) -> str:
    units = (("year", 31_536_000), ("day", 86_400), ("hour", 3600), ("minute", 60))
    unit, size = next((each for each in units if abs(seconds) >= each[1]), ("second", 1))
    count = round(abs(seconds) / size)
    span = f"{count} {unit}{'s' * (count != 1)}"
    return f"in {span}" if seconds >= 0 else f"{span} ago"
