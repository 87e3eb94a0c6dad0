"""The `hazardbot` command. Each subcommand imports what it needs only once it is chosen."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from rules_engine.errors import Refusal


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Transcripts hold ° and →, which a redirected stream on Windows cannot otherwise encode.
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    try:
        return _start(options)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _start(options: argparse.Namespace) -> int:
    import asyncio

    from bot.hosting.stopping import until_stopped

    if options.command in ("demo", "replay") and not find_spec("simcord"):
        raise Refusal(
            f"`hazardbot {options.command}` needs the Discord simulator, which is an extra. "
            "In a clone of hazardbot, run: pip install '.[demo]'"
        )
    if options.command == "check":
        from bot.hosting.check import check

        return check(options.file)
    if options.command == "replay":
        from bot.offline.replay import replay

        return asyncio.run(replay(options.file, as_json=options.json, seed=options.seed))
    if options.command in ("backup", "restore"):
        from bot.hosting import backups

        (backups.back_up if options.command == "backup" else backups.restore)(options.file)
    elif options.command == "erase":
        from bot.hosting.erase import erase, user_id

        erase(user_id(" ".join(options.user)))
    elif options.command == "demo":
        from bot.offline.demo import demo

        asyncio.run(until_stopped(demo(options.port, options.rules)))
    else:
        from bot.hosting.run import run
        from bot.hosting.settings import load_settings

        asyncio.run(until_stopped(run(load_settings())))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hazardbot",
        description="A Discord bot that runs environmental hazards for tabletop RPGs.",
    )
    commands = parser.add_subparsers(dest="command", required=True)

    commands.add_parser("run", help="connect to Discord, with settings from .env")

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", metavar="FILE", help="a new file, or a folder (its own)")

    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup")

    check = commands.add_parser("check", help="load all that is in a database, changing nothing")
    check.add_argument("file", type=Path, metavar="FILE", help="a backup, or a live database")

    erase = commands.add_parser("erase", help="erase a person's data, while the bot is stopped")
    # A name of several words should get the hint on copying an id, not a usage error.
    erase.add_argument("user", nargs="+", metavar="USER_ID", help="one person's Discord id")

    demo = commands.add_parser("demo", help="try the bot in a browser, with no token")
    demo.add_argument("--port", type=int, default=0, help="serve on this port (any free one)")
    demo.add_argument("--rules", default="dnd5", metavar="NAME", help="the ruleset to play (dnd5)")

    replay = commands.add_parser("replay", help="play a script and print the transcript")
    replay.add_argument("file", type=Path, metavar="FILE", help="the script")
    replay.add_argument("--json", action="store_true", help="print one object, secrets included")
    replay.add_argument("--seed", type=int, default=0, metavar="N", help="seeds the dice (0)")
    return parser
