"""Finding characters and hazards by what people call them."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from rules_engine.errors import Refusal
from rules_engine.game.state import naming
from rules_engine.game.state.table import Character, Phase, Placed, Table
from rules_engine.names import fold, listing, only, pick

GROUPS = ("all", "party", "npcs")
_SYNONYMS = {
    **dict.fromkeys(("everyone", "everybody", "@everyone"), "all"),
    **dict.fromkeys(("the party", "players", "pcs"), "party"),
    **dict.fromkeys(("all npcs", "the npcs"), "npcs"),
}
_AND = re.compile(r"(?:^|\s)(?:and|&|\+)\s", re.IGNORECASE)


def names(characters: Iterable[Character]) -> str:
    return listing(character.name for character in characters)


def one(table: Table, text: str) -> Character:
    return pick(text, table.characters, "character", lambda character: character.name)


def numbered(table: Table, number: int) -> Character:
    """The character that a button or menu names."""
    if character := table.character(number):
        return character
    raise Refusal("That character is no longer at this table.")


def several(table: Table, text: str, *, even_away: bool = False) -> list[Character]:
    """Read a `who:`: names and groups between commas or `and`s, where `Thug*` is every Thug.

    A group leaves out whoever is away, unless `even_away`.
    """
    if exact := _exactly(table, text):
        return exact
    among = table.characters if even_away else table.here()
    parts = (
        word
        for part in text.split(",")
        for word in ([part] if _exactly(table, part) else _AND.split(part))
        if word.strip()
    )
    if found := {c.id: c for part in parts for c in _group(table, among, part)}:
        return list(found.values())
    if among != table.characters and several(table, text, even_away=True):
        raise Refusal(
            f'Everyone who matches "{text}" is away. Bring them back with '
            f"/character set field:away value:no who:{text}."
        )
    raise Refusal(f'Nobody here matches "{text}". Add someone with /character create.')


def _exactly(table: Table, text: str) -> list[Character]:
    wanted = fold(text)
    return [character for character in table.characters if fold(character.name) == wanted]


def _group(table: Table, here: list[Character], text: str) -> list[Character]:
    if exact := _exactly(table, text):
        return exact
    wanted = _SYNONYMS.get(fold(text), fold(text))
    if wanted in GROUPS:
        return [c for c in here if wanted == "all" or (wanted == "party") == bool(c.player)]
    if "*" not in wanted:
        return [one(table, text)]
    pattern = wanted.replace("[", "[[]").replace("?", "[?]")
    if matches := [character for character in here if fnmatchcase(fold(character.name), pattern)]:
        return matches
    raise Refusal(f'No name fits "{text.strip()}". At this table: {names(here) or "nobody"}.')


def played_by(table: Table, user: int) -> list[Character]:
    return [character for character in table.characters if character.player == user]


def current(table: Table, user: int) -> Character | None:
    """The character that a person speaks as: the one they chose, or else their first."""
    chosen = table.character(table.using.get(user, 0))
    if chosen and (chosen.player == user or user in table.gms):
        return chosen
    return min(played_by(table, user), key=lambda character: character.away, default=None)


def own(table: Table, user: int, who: str | None, *, even_away: bool = False) -> list[Character]:
    """Whoever `who:` names, or without it the person's own character."""
    if who is not None:
        return several(table, who, even_away=even_away)
    if character := current(table, user):
        return [character]
    mend = "Say who with who:" if user in table.gms else "Make one with /character create"
    raise Refusal(f"You have no character at this table. {mend}.")


def of_interest(table: Table, user: int, who: str | None) -> list[Character]:
    """Whoever `who:` names, or without it a player's own characters and a GM's whole table."""
    if who:
        return several(table, who, even_away=True)
    return ([] if user in table.gms else played_by(table, user)) or table.characters


def hazard_names(table: Table, *, gm: bool, spent_secrets: bool = False) -> dict[str, Placed]:
    """The live hazards that someone may know of, each under a name of its own."""
    world = table.world()
    named: dict[str, Placed] = {}
    known = {naming.called(placed, world) for placed in table.known()}
    for placed in (placed for placed in table.hazards if placed.is_listed):
        listed = placed.phase is Phase.LIVE or (spent_secrets and placed.secret)
        if listed and (gm or not placed.secret):
            name = naming.called(placed, world)
            base = name = f"secret {name}" if placed.secret and name in known else name
            count = 1
            while name in named:
                count += 1
                name = f"{base} {count}"
            named[name] = placed
    return named


def hazard(table: Table, which: str | int | None, *, gm: bool) -> Placed:
    """A live hazard, by name or by a button's number. With neither, the only one there is."""
    named = hazard_names(table, gm=gm)
    if isinstance(which, int):
        if found := next((r for r in named.values() if r.number == which), None):
            return found
        raise Refusal("That hazard has ended.")
    if not named:
        raise Refusal("No hazard is running. A GM starts one with a command such as /cold weather.")
    if which is None:
        return named[only(named, "hazard")]
    by_family = [r for r in named.values() if fold(which) in r.hazard.command.split()]
    exact = any(fold(name) == fold(which) for name in named)
    if len(by_family) == 1 and not exact:
        return by_family[0]
    return named[pick(which, named, "hazard")]
