"""The demo's instructions, for the terminal and the page. Commands are in backticks."""

from typing import Any, TypedDict

from rules_engine import catalogue
from rules_engine.core import Field, Ruleset
from rules_engine.core.options import options_of


class Guide(TypedDict):
    opening: str
    steps: list[str]


def guide_for(ruleset: Ruleset) -> Guide:
    steps = [
        "Press **Next day**, and **Roll the rest** if it asks. Then try **Forecast**, and "
        "**To the end**.",
        "Type `/status` to see how everyone is, or just / for every command.",
    ]
    if poison := _options("poison apply", ruleset):
        dose = f"name:{poison['name'].hints[0]}" + " delay:10m" * ("delay" in poison)
        steps.append(
            f"Keep a secret: `/poison apply {dose} who:Ana secret:true`, "
            "then `/time advance duration:20m`. Any later news goes to **DMs**. Now be **ana**."
        )
    if (fire := _options("fire flames", ruleset)) is not None:
        damage = " damage:1d6" if "damage" in fire and fire["damage"].required else ""
        steps.append(f"As **gm**, start a fire: `/fire flames who:Ben{damage}`.")
    return {"opening": f"You are the GM, and also play Cy. Rules: {ruleset.title}.", "steps": steps}


def _options(command: str, ruleset: Ruleset) -> dict[str, Field[Any]] | None:
    for kind in catalogue.hazards_for(command, ruleset.lineage):
        return {option.name: option for option in options_of(kind).values()}
    return None


def as_text(guide: Guide) -> str:
    steps = (f"  {number}. {step}" for number, step in enumerate(guide["steps"], start=1))
    return "\n".join([guide["opening"], *steps]).replace("**", "")
