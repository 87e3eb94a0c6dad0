"""The weather in words."""

from rules_engine.core.events import Outlook
from rules_engine.units import Units


def conditions(outlook: Outlook, units: Units) -> str:
    """Such as `-22°F to -9°F, a stiff wind, snow from 14:00`."""
    return f"{outlook.low}°F to {outlook.high}°F"


def today(outlook: Outlook, units: Units) -> str:
    return f"today: {conditions(outlook, units)}"
