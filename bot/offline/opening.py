"""The script that the demo opens with: three hardy characters, and a few days of winter."""

from rules_engine.core import Ruleset

MEMBERS = ("gm", "ana", "ben")

# A ruleset takes whichever of these scores it has.
_PARTY = {
    ("ana", "Ana"): {"con": 12, "ht": 13},
    ("ben", "Ben"): {"con": 16, "ht": 14},
    ("gm", "Cy"): {"con": 16, "ht": 14},
}
# Who has arctic gear, by the score that resists cold. With Con, it would leave nothing to roll.
_WRAPPED_UP = {"con": "Ana", "ht": "all"}
# The weather is always the same: cold enough for a roll on the first day.
_WEATHER_SEED = 8
_JOURNEY = "terrain:hills distance:100mi climate:taiga month:February food:14 days"


def opening(ruleset: Ruleset) -> str:
    fields = {field.name.lower() for field in ruleset.fields.values()}
    lines = [f"gm: /table start rules:{ruleset.name} pace:manual"]
    for (member, name), scores in _PARTY.items():
        options = [f"{score}:{value}" for score, value in scores.items() if score in fields]
        lines.append(" ".join([f"{member}: /character create name:{name}", *options]))
    lines += [
        f"gm: /character set who:{who} field:clothing value:arctic gear"
        for score, who in _WRAPPED_UP.items()
        if score in fields
    ]
    return "\n".join([*lines, f"dice {_WEATHER_SEED}", f"gm: /travel start {_JOURNEY}"])
