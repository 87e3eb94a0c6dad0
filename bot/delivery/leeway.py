"""What a channel is known not to allow, which saves a refused request on every post."""

from collections.abc import Callable

import discord

from rules_engine.units import HOUR

GRUDGE = HOUR
"""How long a refusal of embeds is believed, unless the bot's permissions are seen to change."""


class Leeway:
    def __init__(self, client: discord.Client, clock: Callable[[], float]) -> None:
        self._client = client
        self._clock = clock
        self._refusals: dict[int, tuple[float, discord.Permissions]] = {}

    def may_attach(self, channel: int) -> bool:
        return self._permissions(channel).attach_files

    def may_embed(self, channel: int) -> bool:
        allowed = self._permissions(channel)
        until, then = self._refusals.get(channel, (0, None))
        return allowed.embed_links and not (self._clock() < until and allowed == then)

    def refused_embeds(self, channel: int) -> None:
        now = self._clock()
        self._refusals = {place: r for place, r in self._refusals.items() if now < r[0]}
        self._refusals[channel] = now + GRUDGE, self._permissions(channel)

    def _permissions(self, channel: int) -> discord.Permissions:
        """By the cache. A channel that is not there has the benefit of the doubt."""
        found = self._client.get_channel(channel)
        if isinstance(found, discord.abc.GuildChannel) or (
            isinstance(found, discord.Thread) and found.parent
        ):
            return found.permissions_for(found.guild.me)
        return discord.Permissions.all()
