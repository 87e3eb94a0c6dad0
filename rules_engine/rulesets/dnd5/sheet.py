"""Ability scores, and the bonuses that follow them unless the sheet gives its own (DND-01)."""

import re
from dataclasses import dataclass
from typing import Any

from rules_engine.core import Choice, Field, Subject, Whole
from rules_engine.core.fields import USUAL, Locale, Value
from rules_engine.errors import Refusal
from rules_engine.names import fold
from rules_engine.rulesets.dnd5.ruleset import DND

STR, DEX, CON = "Strength", "Dexterity", "Constitution"
INT, WIS, CHA = "Intelligence", "Wisdom", "Charisma"

SKILLS = {
    "Athletics": STR,
    **dict.fromkeys(("Acrobatics", "Sleight of Hand", "Stealth"), DEX),
    **dict.fromkeys(("Arcana", "History", "Investigation", "Nature", "Religion"), INT),
    **dict.fromkeys(("Animal Handling", "Insight", "Medicine", "Perception", "Survival"), WIS),
    **dict.fromkeys(("Deception", "Intimidation", "Performance", "Persuasion"), CHA),
}
_UNSET = -1000


@dataclass(frozen=True)
class Bonus(Whole):
    def parse(self, text: str, locale: Locale = USUAL) -> int:
        return _UNSET if fold(text) in ("none", "default") else super().parse(text, locale)

    def show(self, value: Value) -> str:
        return "the ability's modifier" if value == _UNSET else f"{value:+}"


class _Score(Whole):
    def parse(self, text: str, locale: Locale = USUAL) -> int:
        if text.strip().startswith("+"):
            raise Refusal(f"{self.name} is the score, such as 14, and not its modifier.")
        return super().parse(text, locale)


def _score(ability: str) -> Whole:
    at_creation = f"5E {ability} score; 10 if left out" * (ability in (CON, DEX, WIS))
    return DND.score(_Score(ability[:3], f"{ability} score", 10, low=1, high=30), at_creation)


def _bonus(name: str, meaning: str, at_creation: str = "") -> Whole:
    return DND.score(Bonus(name, meaning, _UNSET, low=-10, high=30), at_creation)


SCORES = {ability: _score(ability) for ability in (STR, DEX, CON, INT, WIS, CHA)}
_SAVES = {
    ability: _bonus(
        f"{ability[:3]} save",
        f"The whole bonus to {ability} saves, if not the modifier",
        "5E Constitution save bonus, if proficient: such as 5" * (ability == CON),
    )
    for ability in SCORES
}
_SKILLS = {skill: _bonus(skill, "The whole bonus, if not the modifier") for skill in SKILLS}

ARMOUR = DND.circumstance(
    Choice(
        "armour",
        "Medium or heavy gives disadvantage in extreme heat",
        "none",
        ("none", "light", "medium", "heavy"),
    )
)
SIZE = DND.trait(
    Choice(
        "size",
        "Their creature size, which sets the food and water that they need",
        "Medium",
        ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"),
    )
)


def modifier(c: Subject, ability: str) -> int:
    return (c[SCORES[ability]] - 10) // 2


def save_bonus(c: Subject, ability: str) -> int:
    given = c[_SAVES[ability]]
    return modifier(c, ability) if given == _UNSET else given


def check_bonus(c: Subject, name: str) -> int:
    """For a skill, or a bare ability."""
    if name in SCORES:
        return modifier(c, name)
    given = c[_SKILLS[name]]
    return modifier(c, SKILLS[name]) if given == _UNSET else given


DND.scores = lambda c: {field.name: c[field] for field in SCORES.values()}
DND.at_join = (SCORES[CON],)

_ABILITY = re.compile(r"(\w{3,})(?: score| (saves?|saving throws?|saving)(?: bonus)?)?")
_GUARD = r"(?P<guard>resist|immun|vulnerab)\w*"
_GUARDS = (re.compile(rf"(?P<kind>\w+) {_GUARD}"), re.compile(rf"{_GUARD} (?:to )?(?P<kind>\w+)"))
_GRANTS = {"resist": "yes", "immun": "immune", "vulnerab": "vulnerable"}
_HEADINGS = {"yes": "Resistances", "immune": "Immunities", "vulnerable": "Vulnerabilities"}
_SPELLINGS = {"armor": "armour", "hit points": "HP"}


def _respell(name: str, value: str) -> tuple[str, str]:
    typed, answer = fold(name), fold(value)
    if typed == "exhaustion":
        raise Refusal("Exhaustion is changed with /adjust field:exhaustion.")
    if found := _ABILITY.fullmatch(typed):
        for ability, score in SCORES.items():
            if fold(ability).startswith(found[1]):
                return (_SAVES[ability] if found[2] else score).name, value
    for found in filter(None, (pattern.fullmatch(typed) for pattern in _GUARDS)):
        if f"{DND.name}.{(field := found['kind'] + ' resistance')}" in DND.fields:
            if answer in ("yes", "y", "true", "on"):
                return field, _GRANTS[found["guard"]]
            named = (grant for stem, grant in _GRANTS.items() if answer.startswith(stem))
            return field, "no" if answer in ("false", "off", "none") else next(named, value)
    return _SPELLINGS.get(typed, name), value


def _on_sheet(field: Field[Any], value: Value) -> tuple[str, str] | None:
    if field in _SAVES.values():
        return "Saves", f"{field.name.removesuffix(' save')} {field.show(value)}"
    if field in _SKILLS.values():
        return "Skills", f"{field.name} {field.show(value)}"
    if field.key in DND.fields and field.name.endswith(" resistance"):
        return _HEADINGS[str(value)], field.name.removesuffix(" resistance")
    return None


DND.respell, DND.on_sheet = _respell, _on_sheet
DND.other_names = (
    *SCORES,
    *(f"{ability} save" for ability in SCORES),
    *(f"{kind} immunity" for kind in ("cold", "fire", "poison")),
    "armor",
)
