"""Reads a replay script into steps. It knows the grammar, and nothing of the bot's commands.

    # A comment is a whole line.
    gm: /cold weather temperature:-20 F who:"Ana Ruiz"    a slash command
    ana: click Roll the rest             the newest message with that button, even under More…
    ana: select "Clothing" "Light"       a menu by its placeholder, then one or more options
    ana: repeat                          her last click or select, even if its control has gone
    ana: fill "Name" "Ana" "HT" "12"     the form she was last shown, as labels and values
    ana: suggest /treat treatment:wa     autocomplete for the last option on the line
    ana: dm /mydata                      a slash command in her direct messages with the bot
    ana: mention bot                     she @mentions it, which adds it to a private thread
    ana: manage server                   she gains the Manage Server permission
    ana: close dms                       or `open dms`
    dice 5 4 4                           the next die faces; Fudge faces are -1, 0 and 1
    wait 30m                             wall time passes
    down 2h                              wall time passes with the bot switched off
    restart
    in #cellar                           or `in #general/scouts` for a thread
    in private #general/plot             a private thread, which the bot is not in at first

Only double quotes quote. Inside them, a backslash protects a quote or another backslash.
"""

import re
from dataclasses import dataclass

from rules_engine.errors import Refusal
from rules_engine.units import parse_duration


class ReplayError(Exception):
    """A script could not be played to its end."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
        self.line = line


class BadLine(Exception):
    """The line in hand cannot be played. Whoever knows its number raises a `ReplayError`."""


@dataclass(frozen=True)
class Command:
    name: str
    options: dict[str, str]


@dataclass(frozen=True)
class Suggest:
    command: Command


@dataclass(frozen=True)
class Direct:
    command: Command


@dataclass(frozen=True)
class Click:
    label: str


@dataclass(frozen=True)
class Select:
    menu: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Repeat:
    pass


@dataclass(frozen=True)
class Fill:
    fields: dict[str, str]


@dataclass(frozen=True)
class MentionBot:
    pass


@dataclass(frozen=True)
class ManageServer:
    pass


@dataclass(frozen=True)
class DirectMessages:
    allowed: bool


Deed = (
    Command
    | Direct
    | Suggest
    | Click
    | Select
    | Repeat
    | Fill
    | MentionBot
    | ManageServer
    | DirectMessages
)


@dataclass(frozen=True)
class Act:
    member: str
    deed: Deed


@dataclass(frozen=True)
class Faces:
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Wait:
    seconds: int


@dataclass(frozen=True)
class Down:
    """The bot stops and a new one starts on the same database. A restart is no time down."""

    seconds: int


@dataclass(frozen=True)
class Move:
    channel: str
    private: bool = False


Step = Act | Faces | Wait | Down | Move


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    step: Step


_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"(?=\s|$)')
_OPTION = re.compile(r"(?<!\S)([^\W\d][\w-]*):")
_FIXED_DEEDS: dict[str, Deed] = {
    "repeat": Repeat(),
    "mention bot": MentionBot(),
    "manage server": ManageServer(),
    "close dms": DirectMessages(allowed=False),
    "open dms": DirectMessages(allowed=True),
}


def parse(script: str) -> list[Line]:
    lines = []
    for number, raw in enumerate(script.split("\n"), start=1):
        text = raw.strip()
        if text and not text.startswith("#"):
            try:
                lines.append(Line(number, text, _step(text)))
            except (BadLine, Refusal) as error:
                raise ReplayError(number, str(error)) from None
    return lines


def _step(text: str) -> Step:
    word, rest = _first_word(text)
    member, colon, deed = (part.strip() for part in text.partition(":"))
    match word:
        case _ if member and colon and not deed[:1].isdigit():
            return Act(member.removeprefix("@") or member, _deed(deed))
        case "dice":
            return Faces(_faces(rest))
        case "wait":
            return Wait(parse_duration(rest))
        case "down":
            return Down(parse_duration(rest))
        case "restart" if not rest:
            return Down(0)
        case "in":
            return _move(rest)
    raise BadLine(
        f"Cannot read `{text}`. A line starts with a member's name and a colon, "
        "or with dice, wait, down, restart or in."
    )


def _move(text: str) -> Move:
    if found := re.fullmatch(r"(?i:private)\s+#?([^#/\s]+/[^/]+)", text):
        return Move(found[1], private=True)
    if not re.fullmatch(r"#?[^#/\s]+(/[^/]+)?", text):
        raise BadLine(
            "Name a channel as `in #cellar`, or a thread as `in #cellar/rats` "
            "or `in private #cellar/rats`."
        )
    return Move(text.removeprefix("#"))


def _deed(text: str) -> Deed:
    if text.startswith("/"):
        return parse_command(text)
    word, rest = _first_word(text)
    match word:
        case "suggest":
            if not rest.startswith("/") or not (command := parse_command(rest)).options:
                raise BadLine("End on the option to complete: `suggest /treat treatment:`.")
            return Suggest(command)
        case "dm":
            if not rest.startswith("/"):
                raise BadLine("Give a command to send to the bot: `dm /mydata`.")
            return Direct(parse_command(rest))
        case "click":
            labels = _words(rest) if rest.startswith('"') else [rest]
            if len(labels) != 1 or not labels[0]:
                raise BadLine("Name one button: `click Roll`.")
            return Click(labels[0])
        case "select":
            if not (words := _words(rest)):
                raise BadLine('Name a menu and its options: `select "Menu" "Option"`.')
            return Select(words[0], tuple(words[1:]))
        case "fill":
            if len(words := _words(rest)) % 2:
                raise BadLine('Give each field a value: `fill "Name" "Ana Ruiz"`.')
            return Fill(dict(zip(words[::2], words[1::2], strict=True)))
    if deed := _FIXED_DEEDS.get(" ".join(text.lower().split())):
        return deed
    raise BadLine(
        f"Cannot read `{text}`. After a name comes a /command, or one of: "
        f"click, select, fill, suggest, dm, {', '.join(_FIXED_DEEDS)}."
    )


def parse_command(text: str) -> Command:
    name, rest = _up_to_option(text[1:])
    if not name:
        raise BadLine("A command's name must follow the slash.")
    options: dict[str, str] = {}
    while rest:
        if not (found := _OPTION.match(rest)):
            raise BadLine(f"`{rest}` follows a quoted value. Move it inside the quotes.")
        option, rest = found[1].lower(), rest[found.end() :]
        if option in options:
            raise BadLine(f"`{option}:` is given twice. Quote a value that contains it.")
        if rest.lstrip().startswith('"'):
            options[option], rest = _quoted(rest.lstrip())
        else:
            # The search starts one character in, so that `sheet:C:\ana.gcs` is a single option.
            options[option], rest = _up_to_option(rest, start=1)
    return Command(" ".join(name.lower().split()), options)


def _up_to_option(text: str, start: int = 0) -> tuple[str, str]:
    end = found.start() if (found := _OPTION.search(text, start)) else len(text)
    return text[:end].strip(), text[end:]


def _quoted(text: str) -> tuple[str, str]:
    if not (found := _QUOTED.match(text)):
        raise BadLine(f"`{text}` needs a closing quote, with a space or the line's end after it.")
    return re.sub(r'\\(["\\])', r"\1", found[1]), text[found.end() :].lstrip()


def _words(text: str) -> list[str]:
    words = []
    while text:
        if text.startswith('"'):
            word, text = _quoted(text)
        else:
            word, text = _split(text)
        words.append(word)
    return words


def _faces(text: str) -> tuple[int, ...]:
    faces = text.replace(",", " ").replace("−", "-").split()
    if not faces or not all(re.fullmatch(r"[-+]?\d{1,9}", face) for face in faces):
        raise BadLine("List the faces as whole numbers: `dice 5 4 4`.")
    return tuple(map(int, faces))


def _split(text: str) -> tuple[str, str]:
    word, rest, *_ = *text.split(maxsplit=1), "", ""
    return word, rest


def _first_word(text: str) -> tuple[str, str]:
    word, rest = _split(text)
    return word.lower(), rest
