"""The `game` fixture: replay scripts played from a test, by the replay's own player."""

from contextlib import asynccontextmanager

from bot.offline.player import Player
from bot.offline.script import parse
from tests.support.quick import hasten_simulator

hasten_simulator()


class Said(list):
    """A list of `bot.offline.transcript.Message`: posts, edits, private replies and DMs."""

    @property
    def text(self):
        """All their text as it reads on screen: `**Ana** needs 10` is `Ana needs 10`."""
        return "\n".join(message.plain for message in self)

    @property
    def markdown(self):
        """All their text with its Markdown, as in each message's own `text`."""
        return "\n".join(message.text for message in self)

    @property
    def public(self):
        """Those that everyone in the channel sees."""
        return self.to(None)

    def to(self, name):
        """Those that this member alone sees."""
        return Said(message for message in self if message.to == name)

    def seen_by(self, name):
        """The public ones and this member's own: where to look for a leaked secret."""
        return Said(message for message in self if message.to in (None, name))

    @property
    def posts(self):
        """Those that are not edits."""
        return Said(message for message in self if not message.edited)

    @property
    def buttons(self):
        return [label for message in self for label in message.buttons]

    @property
    def pinged(self):
        return [name for message in self for name in message.pinged]

    def __repr__(self):
        return "\n".join(map(str, self)) or "(nothing said)"


class Game:
    '''The real bot, engine and database on a simulated server, with dice seeded at 0.

        async def test_a_failed_cold_roll_costs_fatigue(game):
            await game.play("""
                gm: /table start rules:gurps3
                ana: /character create name:Ana ht:12
                gm: /cold weather temperature:-20F
            """)
            said = await game.play("wait 30m")
            assert "Ana needs 10" in said.public.text and said.pinged == ["ana"]
            await game.play("dice 5 4 4 5", "ana: click Roll")
            assert game.rolls[0]["total"] == 13
            assert (await game.facts())["characters"]["Ana"]["fp"] == 9

    `bot/offline/script.py` lists the lines that a script may hold. A bad line, an error logged by
    the bot, an unanswered interaction or a breach of `bot/offline/strict.py` raises
    `ReplayError`; a refusal is a private message.

    Attachments are found in `game.folder`, which is the test's `tmp_path`, or among the files
    that the bot has sent, which `game.files` holds as bytes by name. For a second game or another
    seed, use `async with Game.running(folder, seed=1) as game`, one game at a time.
    '''

    def __init__(self, player):
        self.player = player
        self.server = player.server
        self.folder = player.folder
        self.dice = player.dice
        self.env = self.server.env
        self.rolls = self.server.rolls
        self.files = self.server.recorder.files

    @classmethod
    @asynccontextmanager
    async def running(cls, folder, seed=0):
        async with Player.running(folder, seed) as player:
            yield cls(player)
            assert not player.server.recorder.take_breaches()

    @property
    def bot(self):
        """The running bot. `restart` and `down` replace it."""
        return self.server.bot

    @property
    def messages(self):
        """Everything said so far."""
        return Said(self.server.recorder.seen)

    async def play(self, *scripts):
        """Play these lines, carrying on from any earlier ones, and return what they caused."""
        said = Said()
        for line in parse("\n".join(scripts)):
            messages = await self.player.play(line)
            # pytest shows the transcript if the test fails.
            print(line.text, *messages, sep="\n")
            said += messages
        return said

    async def facts(self):
        """`clock_s`, `running` and `characters` of the current channel's table, as in --json."""
        return await self.player.facts()

    async def suggest(self, member, command):
        """The names that autocomplete offers for the last option of `command`."""
        said = await self.play(f"{member}: suggest {command}")
        return said.to(member)[0].text.splitlines()
