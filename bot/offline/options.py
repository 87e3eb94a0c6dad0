"""Turns a script's text into the values that Discord would send, by the synced option types."""

from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType as Kind
from simcord.interactions import command_leaves

from bot.offline.script import BadLine, Command, parse_command
from bot.offline.strict import Payload
from bot.offline.world import World

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_STRAIGHT_QUOTES = str.maketrans("“”", '""')


def _leaves(world: World) -> dict[str, Payload]:
    return {
        " ".join(path): leaf
        for root in world.recorder.commands[None].values()
        for path, leaf in command_leaves(root)
    }


def bare_commands(world: World) -> list[str]:
    """Those that need no option."""
    return [
        name
        for name, leaf in _leaves(world).items()
        if not any(option.get("required") for option in leaf.get("options", ()))
    ]


def typed_command(world: World, text: str) -> tuple[str, dict[str, Any]]:
    """The name and values of a command typed whole on the page, which reads no file on disk."""
    command = parse_command(" ".join(text.translate(_STRAIGHT_QUOTES).splitlines()))
    declared = declared_options(world, command)
    for name, option in declared.items():
        if option.get("required") and not command.options.get(name):
            raise BadLine(f"/{command.name} needs `{name}:`. {option['description'].rstrip('.')}.")
        if Kind(option["type"]) is Kind.attachment and name in command.options:
            raise BadLine(f"To attach a file, type /{command.name} and pick it from the list.")
    return command.name, {
        name: convert(world, Path(), declared[name], value)
        for name, value in command.options.items()
    }


def declared_options(world: World, command: Command) -> dict[str, Payload]:
    """The options that the command declares. Those that the script gives must be among them."""
    leaves = _leaves(world)
    if command.name not in leaves:
        family = command.name.split()[0]
        near = [name for name in leaves if name.split()[0] == family]
        near = near or get_close_matches(command.name, leaves, cutoff=0.7)
        known = listed(f"/{name}" for name in near or (name.split()[0] for name in leaves))
        raise BadLine(f"There is no /{command.name}. Options read `name:value`. Try {known}.")
    declared = {option["name"]: option for option in leaves[command.name].get("options", ())}
    for name in command.options:
        if name not in declared:
            raise BadLine(
                f"/{command.name} has no option `{name}:`. It has {listed(declared)}. "
                "If that is part of a value, put the value in double quotes."
            )
    return declared


def convert(world: World, folder: Path, option: Payload, text: str) -> Any:
    name = f"`{option['name']}:`"
    if choices := option.get("choices"):
        return choose(choices, text, name)
    match Kind(option["type"]):
        case Kind.integer:
            with suppress(ValueError):
                return int(text.replace("−", "-"))
            raise BadLine(f"{name} takes a whole number, not `{text}`.")
        case Kind.number:
            with suppress(ValueError):
                return float(text.replace("−", "-"))
            raise BadLine(f"{name} takes a number, not `{text}`.")
        case Kind.boolean:
            if text.lower() not in _BOOLEANS:
                raise BadLine(f"{name} takes true or false, not `{text}`.")
            return _BOOLEANS[text.lower()]
        case Kind.user | Kind.mentionable:
            return world.member(text.removeprefix("@"))
        case Kind.channel:
            return world.channel(text.removeprefix("#"))
        case Kind.attachment:
            return Path(text).name, _read(world, folder, text)
        case _:
            return text


def choose(choices: list[Payload], text: str, owner: str) -> Any:
    """The value of the choice that `text` gives by name or by value. Exact case wins."""
    names = [choice.get("label") or choice["name"] for choice in choices]
    for fold in (str, str.casefold):
        for spellings in (names, [str(choice["value"]) for choice in choices]):
            for choice, spelling in zip(choices, spellings, strict=True):
                if fold(spelling) == fold(text):
                    return choice["value"]
    raise BadLine(f"{owner} has no choice `{text}`. It offers {listed(names)}.")


def listed(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names)) or "none"


def _read(world: World, folder: Path, name: str) -> bytes:
    """A file on disk or, failing that, one the bot has sent: an export can be restored."""
    try:
        return (folder / name).read_bytes()
    except (OSError, ValueError) as error:
        if name in world.recorder.files:
            return world.recorder.files[name]
        raise BadLine(f"Cannot read the attachment `{name}`: {error}") from None
