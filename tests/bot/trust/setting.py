"""What these tests share: a game with a cold roll every half hour, and ways to upset it."""

import discord
from simcord.backend.models import Overwrite

from rules_engine.game.state.actor import Actor

TABLE = "gm: /table start rules:gurps3"
ANA = "ana: /character create name:Ana ht:12"
COLD = "gm: /cold weather temperature:-20F"
GAME = "\n".join((TABLE, ANA, COLD))
BY_POST = f"{TABLE} pace:post\ngm: /table settings gather:never"
"""Play-by-post's long waits, with each roll posted as it comes due."""
FAILURE = "dice 5 4 4 5"
POST = "POST", "/channels/*/messages"
EDIT = "PATCH", "/channels/*/messages/*"


def posts_in(world, channel):
    return "POST", f"/channels/{world.channel(channel).id}/messages"


def fail(game, route, status, code=0, times=None):
    """Answer a route with an error until `mend`."""
    game.env.inject_error(*route, status=status, code=code, times=times)


def mend(game):
    game.server.recorder.faults.clear()


def tries(game, route):
    return [r for r in game.server.recorder.http_requests if (r.method, r.path) == route]


def deny(world, channel, **permissions):
    """Take permissions from the bot in a channel. With none, give them all back."""
    backend = world.recorder
    denied = discord.Permissions(**permissions).value
    backend.set_overwrite(world.channel(channel).id, Overwrite(backend.bot_user.id, 1, deny=denied))


def delete_last_message(world, channel="general"):
    place = world.channel(channel).id
    world.recorder.delete_message(place, max(world.recorder.messages[place]))


async def table_of(game, channel="general"):
    actor = Actor(0, "", game.server.guild.id, game.server.channel(channel).id)
    return await game.bot.engine.peek(actor)
