"""`python -m tests.support.launcher PORT AHEAD`: `hazardbot run`, aimed at a stand-in.

The bot's wall clock runs AHEAD seconds fast.
"""

import sys
import time

from bot import collector
from tests.support.network import refuse_other_hosts


def launch(port, ahead):
    sys.addaudithook(refuse_other_hosts)
    collector.relax()  # before the imports, which it hastens

    import discord
    import yarl

    sys.modules["simcord"] = None  # Importing it now fails, and `run` must never need it.
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")

    state = discord.state.ConnectionState
    start, real_time = state.__init__, time.time
    state.__init__ = lambda self, **options: start(self, **options | {"guild_ready_timeout": 0.05})
    time.time = lambda: real_time() + ahead

    from bot.cli import main

    return main(["run"])


if __name__ == "__main__":
    sys.exit(launch(int(sys.argv[1]), float(sys.argv[2])))
