"""Characters joining and leaving a table, and passing between players."""

from collections.abc import Iterator, Mapping
from itertools import count, islice
from typing import Any

from rules_engine.core import Field
from rules_engine.core.events import Told
from rules_engine.core.state import Sheet
from rules_engine.errors import Refusal
from rules_engine.game.actions.control import controlled
from rules_engine.game.actions.fields import PERSONAL, declared, with_value
from rules_engine.game.play import Play, Reply
from rules_engine.game.state import roster
from rules_engine.game.state.table import MAX_CHARACTERS, Character, Table
from rules_engine.names import MAX_NAME, clean, fold, listing


def create(
    play: Play,
    name: str,
    scores: Mapping[str, int | None],
    *,
    npc: bool = False,
    number: int | None = None,
    player: int | None = None,
) -> list[Character]:
    """Make one character, or a numbered group of NPCs."""
    if number is not None and not 1 <= number <= MAX_CHARACTERS:
        raise Refusal(f"count must be from 1 to {MAX_CHARACTERS}, the most that a table holds.")
    npc = npc or (number or 1) > 1
    user = owner(play, npc=npc, player=player)
    sheet = _sheet(play.table, scores)
    name = clean(name)
    if (stand_in := stand_in_of(play.table, user)) and _is_as_joined(play.table, stand_in.sheet):
        sheet = _sheet(play.table, scores, stand_in.sheet)
        play.did(f"made {name} in place of {stand_in.name}")
        return [take_over(play, stand_in, name, sheet)]
    names = list(islice(_numbered(play.table, name), number)) if (number or 1) > 1 else [name]
    made = [seat(play, each, user, sheet) for each in names]
    if npc:
        play.reply = Reply.PRIVATE
    play.did(f"added {listing(names)}")
    return made


def owner(play: Play, *, npc: bool, player: int | None) -> int:
    """Whose a new character is to be, or 0 for an NPC."""
    if npc:
        play.require_gm("make NPCs")
    if npc and player:
        raise Refusal("An NPC has no player. Leave out player:, or else npc: and count:.")
    if player not in (None, play.actor.user):
        play.require_gm("make a character for someone else")
    return 0 if npc else player or play.actor.user


def seat(play: Play, name: str, player: int, sheet: Sheet) -> Character:
    """Add a character, who at once meets whatever covers everyone."""
    table = play.table
    require_room(table, 1)
    name = new_name(table, name)
    character = Character(table.new_id(), name, player, sheet, at=table.now)
    table.characters.append(character)
    if player:
        table.using[player] = character.id
    for placed in table.running():
        if placed.everyone:
            play.stage.enter(placed, [character])
    play.stage.apply(character, lambda _: None)
    return character


def asked_at_join(table: Table) -> tuple[Field[Any], ...]:
    """A borrowed ruleset asks for nothing."""
    own = table.own_ruleset.lineage
    return next((ruleset.at_join for ruleset in own if ruleset.at_join), ())


def _is_as_joined(table: Table, sheet: Sheet) -> bool:
    asked = {field.key for field in asked_at_join(table)}
    return sheet == Sheet({key: value for key, value in sheet.values.items() if key in asked})


def seat_newcomer(play: Play, scores: Mapping[str, str] | None = None) -> Character:
    """A plain character for someone who has none, under their own name."""
    name = " ".join(play.actor.name.split())[:MAX_NAME].strip() or "Player"
    sheet = _sheet(play.table, scores or {})
    character = seat(play, free_name(play.table, name), play.actor.user, sheet)
    character.stand_in = True
    return character


def stand_in_of(table: Table, player: int) -> Character | None:
    return next((c for c in table.characters if player and c.player == player and c.stand_in), None)


def take_over(play: Play, stand_in: Character, name: str, sheet: Sheet) -> Character:
    """A player's own character takes the place of the one from Join, wounds and timers and all."""
    old, stand_in.name = stand_in.name, ""
    stand_in.name, stand_in.sheet, stand_in.stand_in = new_name(play.table, name), sheet, False
    play.stage.apply(stand_in, lambda _: None)
    if fold(old) != fold(name):
        play.stage.note(play.table.party, (Told("", f"{stand_in.name} takes the place of {old}"),))
    return stand_in


def require_room(table: Table, more: int) -> None:
    if len(table.characters) + more > MAX_CHARACTERS:
        raise Refusal(f"A table holds at most {MAX_CHARACTERS} characters. Remove one first.")


def new_name(table: Table, text: str) -> str:
    """A name that a new character here may have."""
    name = clean(text)
    if fold(name) in roster.GROUPS:
        raise Refusal(f'"{name}" stands for a group in who:. Choose another name.')
    if _is_taken(table, name):
        raise Refusal(f"There is already a {name} here. Choose another name.")
    return name


def free_name(table: Table, name: str) -> str:
    """The name itself or, if it cannot be had, the name with a number."""
    if _is_taken(table, name) or fold(name) in roster.GROUPS:
        return next(_numbered(table, name[: MAX_NAME - 4].strip(), first=2))
    return name


def option_for(score: str) -> str:
    """What `/character create` calls a score."""
    return score.lower().replace(" ", "_")


def _sheet(
    table: Table, scores: Mapping[str, int | str | None], base: Sheet | None = None
) -> Sheet:
    fields = {fold(field.name): field for field in declared(table, PERSONAL)}
    sheet = base or Sheet()
    for name, value in scores.items():
        if value is None:
            continue
        if not (field := fields.get(fold(name))):
            own = (score for ruleset in table.ruleset.lineage for score in ruleset.creation)
            has = listing((f"{option_for(score)}:" for score in own), "or")
            mend = f"Use {has}" if has else "Only a name is needed"
            raise Refusal(f"The {table.settings.rules} rules have no {name} score. {mend}.")
        sheet = Sheet(with_value(sheet.values, field, field.parse(str(value))))
    return sheet


def _is_taken(table: Table, name: str) -> bool:
    wanted = fold(name)
    return any(fold(character.name) == wanted for character in table.characters)


def _numbered(table: Table, name: str, first: int = 1) -> Iterator[str]:
    taken = {fold(character.name) for character in table.characters}
    return (f"{name} {n}" for n in count(first) if fold(f"{name} {n}") not in taken)


def use(play: Play, name: str) -> Character:
    character = roster.one(play.table, name)
    play.require_control(character)
    play.table.using[play.actor.user] = character.id
    return character


def claim(play: Play, characters: list[Character], player: int | None = None) -> list[Character]:
    """Take up characters from a restored table. A GM may hand anyone to any player."""
    user = player or play.actor.user
    if user != play.actor.user:
        play.require_gm("hand a character to someone else")
    for character in characters:
        if not character.unclaimed and not (player and play.is_gm):
            raise Refusal(
                f"{character.name} is not waiting to be claimed. The GM can hand them over by "
                "adding player: to /character claim."
            )
        character.player, character.unclaimed, character.stand_in = user, False, False
        play.table.using[user] = character.id
    play.did(f"gave {roster.names(characters)} a player")
    return characters


def remove(play: Play, who: str) -> list[Character]:
    characters = controlled(play, who)
    for character in characters:
        play.table.characters.remove(character)
        play.table.stops = [stop for stop in play.table.stops if stop.character != character.id]
    play.did(f"removed {roster.names(characters)}")
    return characters
