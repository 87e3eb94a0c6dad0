"""One member's Discord client: what they can see, and the interactions that they send."""

from collections.abc import Callable
from copy import copy
from pathlib import Path
from typing import Any

from discord import ComponentType
from simcord import ChannelHandle, InteractionResult, OptionError, ResponseMessage
from simcord.actors import _autocomplete_result, _component_interaction
from simcord.backend.access import channel_accessible
from simcord.backend.models import Message as Stored
from simcord.components import walk_components

from bot.offline import script
from bot.offline.options import choose, convert, declared_options, listed
from bot.offline.script import BadLine, Command
from bot.offline.strict import Payload, is_thinking
from bot.offline.transcript import buttons, label_of, menus, overflow
from bot.offline.world import World


class Member:
    def __init__(self, world: World, name: str) -> None:
        self._world = world
        self.actor = world.member(name)
        self._last_press: tuple[Stored, Payload] | None = None
        self._form: tuple[InteractionResult, Payload] | None = None

    async def do(self, deed: script.Deed, channel: ChannelHandle, folder: Path) -> None:
        """Act in `channel`. Attachments are found from `folder`."""
        self._world.invite(self.actor, channel)
        match deed:
            case script.Command():
                await self._command(channel, deed, folder)
            case script.Direct(command):
                await self._command(self.actor.user.dm_channel, command, folder)
            case script.MentionBot():
                self._world.mention_bot(self.actor, channel)
            case script.Suggest(command):
                await self._suggest(channel, command, folder)
            case script.Click(label):
                await self._click(channel, label)
            case script.Select(menu, options):
                await self._select(channel, menu, options)
            case script.Repeat():
                await self._repeat()
            case script.Fill(fields):
                await self._fill(fields)
            case script.ManageServer():
                self._world.grant_manage_server(self.actor)
            case script.DirectMessages(allowed):
                self._world.allow_direct_messages(self.actor, allowed)

    async def _command(self, channel: ChannelHandle, command: Command, folder: Path) -> None:
        values = self._values(command, command.options, folder)
        try:
            if channel.id == self._world.recorder.dm_channels.get(self.actor.id):
                result = await self.actor.user.slash(command.name, **values)
            else:
                result = await self.actor.slash(channel, command.name, **values)
        except OptionError as error:
            if error.code not in ("option-range", "option-length"):
                raise
            # Discord's own refusal, which never reaches the bot.
            self._show(channel.id, [f"{error}."])
        else:
            self._expect_answer(result)

    async def _suggest(self, channel: ChannelHandle, command: Command, folder: Path) -> None:
        *filled, (option, typed) = command.options.items()
        values = self._values(command, dict(filled), folder)
        result = await _autocomplete_result(
            self.actor, channel, command.name, option, typed, values
        )
        self._expect_answer(result)
        self._show(channel.id, [choice["name"] for choice in result.autocomplete_choices or ()])

    async def _click(self, channel: ChannelHandle, label: str) -> None:
        message, button = self._find(channel, _clickable, label, "button")
        choice = {"values": button["values"]} if "values" in button else {}
        self._last_press = _press(message, button, **choice)
        await self._repeat()

    async def _select(self, channel: ChannelHandle, label: str, chosen: tuple[str, ...]) -> None:
        message, menu = self._find(channel, menus, label, "menu")
        values = self._chosen(menu, chosen)
        self._last_press = None
        if menu["type"] == ComponentType.string_select.value:
            self._last_press = _press(message, menu, values=values)
        shown = ResponseMessage(self._world.env, message)
        sender = self._sender(message.channel_id)
        self._expect_answer(await sender.select(shown, values, custom_id=menu["custom_id"]))

    async def _repeat(self) -> None:
        """Send the last press again, from a screen that has not caught up with the bot's edit."""
        if self._last_press is None:
            raise BadLine(f"{self.actor.name} has no click or choice of options to repeat.")
        message, data = self._last_press
        sender = self._sender(message.channel_id)
        self._expect_answer(await _component_interaction(sender, message, data))

    async def _fill(self, entries: dict[str, str]) -> None:
        if self._form is None:
            raise BadLine(f"{self.actor.name} has no form open.")
        (shown, form), self._form = self._form, None
        fields = _fields(form)
        values = {each["custom_id"]: each["value"] for each in fields.values() if each.get("value")}
        for label, text in entries.items():
            labels = [{"name": name, "value": name} for name in fields]
            field = fields[choose(labels, label, "The form")]
            is_text = field["type"] == ComponentType.text_input.value
            values[field["custom_id"]] = text if is_text else self._chosen(field, (text,))
        sender = self._sender(shown._interaction.channel_id)
        self._expect_answer(await sender.submit_modal(shown, values))

    def _values(self, command: Command, texts: dict[str, str], folder: Path) -> dict[str, Any]:
        declared = declared_options(self._world, command)
        return {
            name: convert(self._world, folder, declared[name], text) for name, text in texts.items()
        }

    def _chosen(self, menu: Payload, labels: tuple[str, ...]) -> list[Any]:
        match ComponentType(menu["type"]):
            case ComponentType.channel_select:
                return [self._world.channel(name.removeprefix("#")) for name in labels]
            case ComponentType.user_select | ComponentType.mentionable_select:
                return [self._world.member(name.removeprefix("@")) for name in labels]
            case _:
                return [choose(menu.get("options", []), label, "The menu") for label in labels]

    def _find(
        self,
        channel: ChannelHandle,
        controls: Callable[[Stored], list[Payload]],
        label: str,
        noun: str,
    ) -> tuple[Stored, Payload]:
        """The newest usable control with that label: here or in DMs, or else in any channel."""
        offered: list[str] = []
        for message in self._visible(channel):
            usable = [c for c in controls(message) if "custom_id" in c and not c.get("disabled")]
            for control in sorted(usable, key=lambda each: label_of(each) != label):
                if label_of(control).casefold() == label.casefold():
                    return message, control
            offered += map(label_of, usable)
        raise BadLine(f"{self.actor.name} sees no {noun} `{label}`. On offer: {listed(offered)}.")

    def _visible(self, channel: ChannelHandle) -> list[Stored]:
        backend = self._world.recorder
        near = (channel.id, backend.dm_channels.get(self.actor.id))
        messages = [
            message
            for channel_id, posted in backend.messages.items()
            if channel_accessible(backend, channel_id, self.actor.id)
            for message in posted.values()
            if message.components and message.visible_to(self.actor.id)
        ]
        return sorted(messages, key=lambda each: (each.channel_id in near, each.id), reverse=True)

    def _sender(self, channel_id: int) -> Any:
        """simcord acts through the member in a server, and through the user in DMs."""
        in_server = self._world.recorder.channels[channel_id].guild_id
        return self.actor if in_server else self.actor.user

    def _expect_answer(self, result: InteractionResult) -> None:
        reply = result.response
        if not result.acknowledged or (reply and is_thinking(reply._message)):
            raise BadLine("The bot never answered.")
        if form := result.modal:
            self._form = result, form
            self._show(result._interaction.channel_id, [form["title"], *_fields(form)])

    def _show(self, channel_id: int, lines: list[str]) -> None:
        self._world.recorder.show(self.actor.name, channel_id, lines)


def _clickable(message: Stored) -> list[Payload]:
    return buttons(message) + overflow(message)


def _press(message: Stored, control: Payload, **extra: Any) -> tuple[Stored, Payload]:
    """What a press sends: the message as it stands now, and the control's own data."""
    data = {"custom_id": control["custom_id"], "component_type": control["type"]}
    return copy(message), data | extra


def _fields(form: Payload) -> dict[str, Payload]:
    """A form's inputs by label. The label is the input's own, or that of a wrapper around it."""
    parts = walk_components(form["components"])
    return {part["label"]: part.get("component", part) for part in parts if part.get("label")}
