"""Making a GURPS character from an imported GCS sheet, or bringing one up to date."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules_engine import gcs
from rules_engine.core import Subject
from rules_engine.core.state import Sheet
from rules_engine.errors import Refusal
from rules_engine.game.actions import characters
from rules_engine.game.actions.fields import MAX_SKILLS
from rules_engine.game.play import Play, Reply
from rules_engine.game.state.table import Character
from rules_engine.names import MAX_NAME, fold
from rules_engine.rulesets.gurps.base.system import GURPS
from rules_engine.rulesets.gurps.base.traits import ENCUMBRANCE
from rules_engine.rulesets.gurps.skills import skill_named

MAX_NOTES = 100


@dataclass(frozen=True)
class Arrival:
    character: Character
    is_new: bool


def import_sheet(
    play: Play,
    imported: gcs.Imported,
    name: str,
    *,
    npc: bool = False,
    player: int | None = None,
) -> Arrival:
    """A character of the same name gets the new sheet, and keeps their wounds and afflictions."""
    table = play.table
    if GURPS not in table.systems():
        raise Refusal(
            f"A GCS sheet is for GURPS, and this table plays {table.settings.rules}. "
            "Use /character create."
        )
    known = next((found for found in table.characters if fold(found.name) == fold(name)), None)
    if known is None:
        owner = characters.owner(play, npc=npc, player=player)
        if stand_in := characters.stand_in_of(table, owner):
            character = characters.take_over(play, stand_in, name, _sheet(imported, stand_in.sheet))
        else:
            character = characters.seat(play, name, owner, _sheet(imported, Sheet()))
    else:
        _require_same(play, known, npc=npc, player=player)
        character, known.sheet, known.stand_in = known, _sheet(imported, known.sheet), False
    if not character.player:
        play.reply = Reply.PRIVATE
    play.did(f"imported {character.name}")

    def take_up(c: Subject) -> None:
        if imported.encumbrance is not None:
            c.set(ENCUMBRANCE, imported.encumbrance)
        for pool in GURPS.pools if known is None else ():
            full = pool.maximum(c) or 0
            if (lost := full - imported.current.get(pool.name, full)) > 0:
                pool.adjust(c, -lost)
        if known is None:
            c.events.clear()  # they came like this, so it is not news

    play.apply(character, take_up)
    return Arrival(character, is_new=known is None)


def _require_same(play: Play, known: Character, *, npc: bool, player: int | None) -> None:
    allowed = play.is_gm or known.player == play.actor.user
    if not allowed or (npc and known.player) or player not in (None, known.player):
        raise Refusal(
            f"There is already a {known.name} here, who is someone else's. Give this one another "
            "name with name:."
        )


def _sheet(imported: gcs.Imported, old: Sheet) -> Sheet:
    kept = {name: value for name, value in old.values.items() if not gcs.states(name)}
    values = {
        name: value
        for name, value in (kept | imported.values).items()
        if name not in GURPS.fields or value != GURPS.fields[name][1].default
    }
    if len(imported.skills) > MAX_SKILLS:
        raise Refusal(f"A character can have at most {MAX_SKILLS} skills. Trim the sheet in GCS.")
    skills = {}
    for text, level in imported.skills.items():
        for written in _fitted([text]):
            skill = skill_named(written)
            as_written = written[0].isupper() and skill.name not in GURPS.skills
            skills[written if as_written else skill.name[:MAX_NAME]] = min(level, skill.high)
    return Sheet(values, skills, tuple(dict.fromkeys(_fitted(imported.other_traits)))[:MAX_NOTES])


def _fitted(texts: Iterable[str]) -> list[str]:
    """Those that can be read, cut to the length of a name."""
    cut = (text[:MAX_NAME].strip() for text in texts)
    return [text for text in cut if any(map(str.isalnum, text))]
