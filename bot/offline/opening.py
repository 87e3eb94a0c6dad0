"""The script that the demo opens with: three hardy characters, and three days of winter."""

from rules_engine.core import Ruleset

MEMBERS = ("gm", "ana", "ben")

# A ruleset takes whichever of these it has.
_PARTY = {
    ("ana", "Ana"): {"con": 12, "ht": 12},
    ("ben", "Ben"): {"con": 14, "ht": 13},
    ("gm", "Cy"): {"con": 16, "ht": 14},
}
_WEATHER_SEED = 1


def opening(ruleset: Ruleset) -> str:
    fields = {field.name.lower() for field in ruleset.fields.values()}
    lines = [f"gm: /table start rules:{ruleset.name} pace:manual"]
    for (member, name), scores in _PARTY.items():
        options = [f"{score}:{value}" for score, value in scores.items() if score in fields]
        lines.append(" ".join([f"{member}: /character create name:{name}", *options]))
    lines += [
        f"dice {_WEATHER_SEED}",
        "gm: /travel start terrain:forest days:3 climate:taiga month:February food:5 days",
    ]
    return "\n".join(lines)
