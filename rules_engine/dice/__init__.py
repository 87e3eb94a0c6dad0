"""Dice: where faces come from, and the expressions that add them up."""

from rules_engine.dice.expression import Expression, Roll, parse
from rules_engine.dice.labels import describes_damage, parse_damage, parse_labelled
from rules_engine.dice.odds import chances
from rules_engine.dice.sources import (
    D4,
    D6,
    D10,
    FUDGE,
    Dice,
    RecordedDice,
    ScriptedDice,
    ScriptError,
    SeededDice,
)

__all__ = [
    "D4",
    "D6",
    "D10",
    "FUDGE",
    "Dice",
    "Expression",
    "RecordedDice",
    "Roll",
    "ScriptError",
    "ScriptedDice",
    "SeededDice",
    "chances",
    "describes_damage",
    "parse",
    "parse_damage",
    "parse_labelled",
]
