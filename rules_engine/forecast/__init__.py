"""Odds, from the very ticks that play uses.

There are far too many futures to list, so a crowd of equally likely ones is followed instead.
Those in the same situation travel together, and part only as the dice that a rule looks at tell
them apart (`throws`).

Someone who can be played alone and with no clock is (`sandbox`): each of their situations is worked
out once (`futures`), and the crowd is shared evenly among the answers (`crowd`, `shares`). A party
with weather, supplies or a journey is played on one clock (`together`).
"""

from rules_engine.forecast.chance import Chance, Odds
from rules_engine.forecast.journey import Prospect, prospect
from rules_engine.forecast.odds import Forecast, forecast

__all__ = ["Chance", "Forecast", "Odds", "Prospect", "forecast", "prospect"]
