"""Trying, one at a time, each thing that a reminder asks of Discord.

It makes the courier's own requests, but never falls back on a plainer form: that would hide
what it is looking for.
"""

from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass

import discord

from bot.delivery import posting
from bot.render import selftest as render
from bot.render.message import Message
from bot.render.selftest import Finding, Step
from bot.render.trouble import Objection
from bot.transport import fallback, payload, trouble
from bot.worker.studio import Studio
from rules_engine.game.state.actor import Actor

_PERMISSIONS = {Step.EMBED: "Embed Links", Step.PICTURE: "Attach Files"}


@dataclass
class SelfTest:
    interaction: discord.Interaction
    actor: Actor
    studio: Studio
    _posted: discord.Message | None = None

    async def run(self) -> list[Finding]:
        findings = [await self._try(Step.POST, self._post())]
        findings += [finding async for finding in self._on_the_post()]
        return [*findings, await self._try(Step.LETTER, self._letter())]

    async def _on_the_post(self) -> AsyncIterator[Finding]:
        if self._posted is None:
            for step in (Step.PING, Step.EDIT, Step.EMBED, Step.PICTURE):
                yield Finding(step, self._foreseen(step) or render.NO_POST, tried=False)
            return
        heard = any(user.id == self.actor.user for user in self._posted.mentions)
        yield Finding(Step.PING, "" if heard else render.UNHEARD)
        edited = render.post(self.actor.user, edited=True)
        yield await self._try(Step.EDIT, self._edit(edited))
        yield await self._try(Step.EMBED, self._embed(edited))
        yield await self._try(Step.PICTURE, self._picture(edited))

    # Each step returns what was wrong, if Discord took the request and yet fell short.

    async def _post(self) -> str:
        self._posted = await self._show(payload.single(render.post(self.actor.user)))
        return ""

    async def _edit(self, message: Message) -> str:
        await self._show(payload.single(message))
        return ""

    async def _embed(self, message: Message) -> str:
        embeds = [discord.Embed(description=render.EMBED)]
        shown = await self._show(payload.single(message) | {"embeds": embeds})
        return "" if fallback.embeds_of(shown) else render.allow(_PERMISSIONS[Step.EMBED])

    async def _picture(self, message: Message) -> str:
        message += Message(pictures=[render.picture()])
        drawn = await self.studio.illustrate(message, self.actor.guild, may_attach=True)
        if not drawn.pictures:
            return render.UNDRAWN
        shown = await self._show(payload.single(drawn))
        return "" if shown.attachments else render.allow(_PERMISSIONS[Step.PICTURE])

    async def _letter(self) -> str:
        inbox = await posting.destination(self.interaction.client, 0, self.actor.user)
        nonce = f"{self.interaction.id:x}-dm"
        await posting.put(inbox, render.letter(self.actor.channel), nonce=nonce)
        return ""

    async def _show(self, form: payload.Payload) -> discord.Message:
        here = await posting.destination(self.interaction.client, self.actor.channel, 0)
        over = self._posted.id if self._posted else 0
        return await posting.show(here, form, nonce=f"{self.interaction.id:x}", over=over)

    async def _try(self, step: Step, attempt: Awaitable[str]) -> Finding:
        try:
            return Finding(step, await attempt)
        except trouble.FAILURES as error:
            return Finding(step, self._diagnosis(step, error))

    def _diagnosis(self, step: Step, error: Exception) -> str:
        if (barrier := trouble.barrier(error)) is None:
            return render.PASSING
        if step is Step.LETTER:
            return render.CLOSED
        if trouble.has_code(error, trouble.UNKNOWN_MESSAGE):
            return render.DELETED
        if self.actor.bot_lacks:
            return render.allow(*self.actor.bot_lacks)
        if step in _PERMISSIONS and (objection := trouble.objection(error)):
            if objection is Objection.PERMISSION:
                return render.allow(_PERMISSIONS[step])
            return render.upload_refused(objection)
        return render.barred(barrier)

    def _foreseen(self, step: Step) -> str:
        """What the bot's permissions alone say against a step."""
        allowed = self.interaction.app_permissions
        granted = {Step.EMBED: allowed.embed_links, Step.PICTURE: allowed.attach_files}
        return "" if granted.get(step, True) else render.allow(_PERMISSIONS[step])
