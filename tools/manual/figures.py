"""What the guides quote: figures from the constants that enforce them, and licences' notices."""

from bot.interactions.uploads import MAX_UPLOAD, MIB
from rules_engine import rulebook
from rules_engine.core.fields import MAX_NOTE
from rules_engine.dice.expression import MAX_DICE, MAX_LENGTH
from rules_engine.game.actions.time import MAX_ADVANCE
from rules_engine.game.actions.undo import MAX_UNDO
from rules_engine.game.clock import MAX_SPEED, POST_GAP
from rules_engine.game.state.journal import MAX_ENTRIES
from rules_engine.game.state.table import MAX_CHARACTERS, MAX_HAZARDS, PATIENCE, Pace
from rules_engine.game.ticking.timeline import MAX_JOURNEY_STRETCH, MAX_STRETCH
from rules_engine.house.reading import MAX_BYTES, MAX_DOTS
from rules_engine.journey.climates import CLIMATES, Climate, smoothed
from rules_engine.journey.way import MAX_DAYS
from rules_engine.names import MAX_NAME
from rules_engine.rulesets.gurps.gcs.limits import MAX_ROWS, MAX_VALUES
from rules_engine.store.store import MAX_TABLES
from rules_engine.units import YEAR, show_duration
from tools.manual.markdown import paragraphs, table

_LIMITS = (
    ("Tables in a server", f"{MAX_TABLES}"),
    ("Characters at a table", f"{MAX_CHARACTERS}"),
    ("Hazards running at a table", f"{MAX_HAZARDS}"),
    ("One advance", f"{MAX_ADVANCE // YEAR} years, with a Continue after {MAX_STRETCH:,} timers"),
    ("A journey", f"{MAX_DAYS:,} days, with a Continue after {MAX_JOURNEY_STRETCH:,} timers"),
    ("Clock speed", f"{MAX_SPEED:,}×, with at most one unprompted post in {POST_GAP} s"),
    ("Undo", f"the last {MAX_UNDO} actions"),
    ("Log", f"the last {MAX_ENTRIES:,} entries"),
    ("Dice expression", f"{MAX_DICE:,} dice, {MAX_LENGTH} characters"),
    ("Name; other text", f"{MAX_NAME}; {MAX_NOTE:,} characters"),
    ("Upload", f"{MAX_UPLOAD // MIB} MiB"),
    ("GCS sheet", f"{MAX_ROWS:,} traits, skills, items and the like; {MAX_VALUES:,} values in all"),
    ("Hazard's TOML file", f"{MAX_BYTES // 1024} KiB; {MAX_DOTS} dots on a line, outside quotes"),
)


def _pace(pace: Pace) -> tuple[str, ...]:
    waits = PATIENCE[pace]
    return (
        f"`{pace}`",
        "moves only by hand" if pace is Pace.MANUAL else "runs in real time",
        *(show_duration(s) if s else "never" for s in (waits.nudge, waits.absent, waits.idle)),
    )


def _climate(name: str, climate: Climate) -> tuple[str, ...]:
    months = zip(smoothed(climate.low), smoothed(climate.high), strict=True)
    spans = [f"{low * 1.8 + 32:z.0f} to {high * 1.8 + 32:z.0f}" for low, high in months]
    place = climate.station.partition(" (")[0]
    return f"`{name}`", place, f"{climate.elevation:,}", spans[0], spans[6]


ATTRIBUTION = paragraphs(*(page.attribution for page in rulebook.pages()))

TABLES = {
    "attribution": ATTRIBUTION,
    "climates": table(
        ("`climate:`", "Station", "Height, ft", "January, °F", "July, °F"),
        (_climate(*each) for each in CLIMATES.items()),
    ),
    "limits": table(("Thing", "Limit"), _LIMITS),
    "paces": table(("`pace:`", "The clock", "`nudge:`", "`absent:`", "`idle:`"), map(_pace, Pace)),
}
