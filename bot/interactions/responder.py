"""Answering one interaction on Discord's terms.

The first response is due within 3 s. Deferring a command leaves a placeholder whose privacy is
fixed, and the reply is edited into it. So a placeholder is private unless the audience is known.
It is cleared away if the reply turns out to differ, or has to ping someone, which no edit does.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord

from bot.render.message import Form, Message, Tone
from bot.transport import controls, fitting, payload, trouble
from bot.transport.fallback import Sent, require_embeds, send_whole
from rules_engine.errors import Refusal

WINDOW = 3
"""Seconds after which a first response that is still on its way can no longer take effect."""
PUBLIC_PAGES = 1
"""An action may make three public messages, and two are kept for the posts that follow it."""
PRIVATE_PAGES = 3
STOPGAP = "…"
"""Until a placeholder has been edited, Discord takes a follow-up for an edit of it."""

log = logging.getLogger(__name__)


class Responder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._is_press = interaction.message is not None
        self._turn = asyncio.Lock()
        self._answered = False
        self._placeholder_is_private: bool | None = None
        self._deferrals: list[asyncio.Task[None]] = []
        self._sent: list[discord.WebhookMessage | None] = []
        """The messages so far, with None for the original response."""
        self._attached = ""
        """The mark of the first one's pictures."""
        self.lost = False
        """The interaction has expired or Discord has failed it, so nothing more goes this way."""

    def defer_meanwhile(self, *, private: bool = True) -> None:
        self._deferrals.append(asyncio.create_task(self.defer(private=private)))

    async def defer(self, *, private: bool = True) -> None:
        """Buy 15 minutes. A press needs no placeholder."""
        async with self._attempt():
            if not (self._answered or self.lost):
                self._placeholder_is_private = None if self._is_press else private
                await self._interaction.response.defer(
                    ephemeral=private, thinking=not self._is_press
                )

    async def remove_buttons(self) -> None:
        async with self._attempt():
            if self._answered and not self.lost:
                await self._interaction.edit_original_response(view=None)
            elif not self.lost:
                await self._interaction.response.edit_message(view=None)

    async def send(self, message: Message, *, private: bool) -> Sent:
        """Returns what its last page, which has the pictures, came to."""
        message, sent = self._permitted(message), Sent()
        if private or not self._interaction.guild_id:
            message = replace(message, pings=[])
        for page in fitting.pages(message, PRIVATE_PAGES if private else PUBLIC_PAGES):
            async with self._attempt():
                if not self.lost:
                    sent = await self._send_page(page, private)
                    if len(self._sent) == 1:
                        self._attached = sent.attached
        return sent

    async def ask(self, form: Form) -> None:
        """Open a form, which only a first response can do."""
        async with self._attempt():
            if self._answered:
                raise Refusal("The bot was too busy to open the form in time. Try again.")
            await self._interaction.response.send_modal(controls.modal(form))

    async def replace(self, message: Message) -> None:
        async with self._attempt():
            if not self.lost:
                await send_whole(self._permitted(message), self._edit)

    async def amend(self, message: Message) -> None:
        """Edit the first message that was sent."""
        async with self._attempt():
            if self._sent and not self.lost:
                first = self._sent[0]
                edit = first.edit if first else self._interaction.edit_original_response
                sent = await send_whole(
                    self._permitted(message),
                    lambda form: edit(**payload.as_edit(form)),
                    held=self._attached,
                )
                self._attached = sent.attached

    async def revise(self, post: Message, held: str) -> Sent | None:
        """Edit the post that was pressed. Returns None unless it is known to have changed."""

        async def edit(form: payload.Payload) -> None:
            async with asyncio.timeout(None if self._answered else WINDOW):
                shown = await self._edit(form)
            self._answered = True
            if isinstance(shown, discord.Message):
                require_embeds(form, shown)

        # If it is the post that Discord objects to, the courier will hear the same.
        with suppress(discord.HTTPException):
            async with self._attempt():
                if not self.lost:
                    return await send_whole(self._permitted(post), edit, held=held)
        return None

    def _permitted(self, message: Message) -> Message:
        """With no card where the bot lacks Embed Links."""
        if self._interaction.guild_id and not self._interaction.app_permissions.embed_links:
            return replace(message, tone=Tone.NONE)
        return message

    async def _send_page(self, page: Message, private: bool) -> Sent:
        interaction = self._interaction

        async def send(form: payload.Payload) -> None:
            if self._answered:
                self._sent.append(await interaction.followup.send(**form, ephemeral=private))
            else:
                await interaction.response.send_message(**form, ephemeral=private)
                self._sent.append(None)

        if self._placeholder_is_private is None:
            return await send_whole(page, send)
        if self._placeholder_is_private is private and not page.pings:
            sent = await send_whole(page, self._edit)
            self._sent.append(None)
            self._placeholder_is_private = None
            return sent
        async with self._clearing_placeholder():
            return await send_whole(page, send)

    async def _edit(self, form: payload.Payload) -> object:
        """Returns the message as it now stands, if Discord says."""
        if self._answered:
            return await self._interaction.edit_original_response(**payload.as_edit(form))
        response = await self._interaction.response.edit_message(**payload.as_edit(form))
        return response and response.resource

    @asynccontextmanager
    async def _clearing_placeholder(self) -> AsyncIterator[None]:
        await self._interaction.edit_original_response(content=STOPGAP)
        self._placeholder_is_private = None
        try:
            yield
        finally:
            try:
                await self._interaction.delete_original_response()
            except trouble.FAILURES as error:
                log.warning("A placeholder was left behind: %s", trouble.describe(error))

    @asynccontextmanager
    async def _attempt(self) -> AsyncIterator[None]:
        async with self._turn:
            try:
                yield
            except trouble.FAILURES as error:
                # The library repeats a request after a 5xx, so the first may have got through.
                if not trouble.has_code(error, trouble.ALREADY_ANSWERED):
                    if not trouble.ends_interaction(error):
                        raise
                    log.warning("An interaction was lost: %s", trouble.describe(error))
                    self.lost = True
            self._answered = True
