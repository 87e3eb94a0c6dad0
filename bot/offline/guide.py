"""The demo's instructions, for the terminal and the page. `Commands` are in backticks."""

from typing import TypedDict

from rules_engine import catalogue
from rules_engine.core import Ruleset
from rules_engine.core.options import options_of


class Guide(TypedDict):
    opening: str
    steps: list[str]


def guide_for(ruleset: Ruleset) -> Guide:
    steps = [
        "Press **Next day**, and roll if asked. Then try **Forecast**, and **To the end**.",
        "Type `/status` to see how everyone is, or just / for every command.",
    ]
    if poison := _a_poison(ruleset):
        steps.append(
            f"Keep a secret: `/poison apply name:{poison} who:Ana secret:true`, then "
            "`/time advance duration:1h`. Read your **DMs**, then see what **ana** sees."
        )
    if "fire flames" in catalogue.commands(ruleset):
        steps.append("Start a fire: `/fire flames who:Ben`.")
    opening = f"You are the GM, and play Cy. The party is setting out, under {ruleset.title}."
    return {"opening": opening, "steps": steps}


def _a_poison(ruleset: Ruleset) -> str | None:
    for kind in catalogue.hazards_for("poison apply", ruleset.lineage):
        for option in options_of(kind).values():
            if option.name == "name" and option.hints:
                return option.hints[0]
    return None


def as_text(guide: Guide) -> str:
    steps = (f"  {number}. {step}" for number, step in enumerate(guide["steps"], start=1))
    return "\n".join([guide["opening"], *steps]).replace("**", "")
