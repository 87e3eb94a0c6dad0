"""`hazardbot replay`: plays a script and prints what the bot said."""

import json
import sys
import traceback
from dataclasses import asdict
from pathlib import Path

from bot.offline.player import Player
from bot.offline.script import Line, ReplayError, parse
from rules_engine.errors import Refusal


async def replay(path: Path, *, as_json: bool, seed: int) -> int:
    """Return the exit status. A script that fails part-way still prints all that came before."""
    try:
        await _play(_read(path), path.parent, as_json=as_json, seed=seed)
    except ReplayError as error:
        if error.__cause__:
            traceback.print_exception(error.__cause__)
        print(f"{path}, {error}", file=sys.stderr)
        return 1
    return 0


def _read(path: Path) -> list[Line]:
    try:
        return parse(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"Cannot read {path}: save it as UTF-8 text.") from None


async def _play(lines: list[Line], folder: Path, *, as_json: bool, seed: int) -> None:
    async with Player.running(folder, seed) as player:
        seen = player.server.recorder.seen
        try:
            for line in lines:
                start = len(seen)
                try:
                    await player.play(line)
                finally:
                    if not as_json:
                        print(line.text, *seen[start:], sep="\n")
        finally:
            if as_json:
                played = {
                    "forecast": player.server.forecast,
                    "messages": list(map(asdict, seen)),
                    "rolls": player.server.rolls,
                }
                print(json.dumps(await player.facts() | played, indent=1))
