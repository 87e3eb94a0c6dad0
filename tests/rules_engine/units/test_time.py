import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from rules_engine.units import DAY, YEAR, parse_duration, show_clock, show_duration


@pytest.mark.parametrize(
    "text",
    [
        "90m",
        "+90 MINS",
        "1h30",
        "1h 30m",
        "1\u00a0h 30\u00a0min",
        "1.5 hours",
        "1,5h",
        "1½ hr.",
        "1 hour, and 30 minutes",
        "an hour and a half",
        "one and a half hours",
        "1:30:00",
        "5,400 s",
    ],
)
def test_every_spelling_of_an_hour_and_a_half(text):
    assert parse_duration(text) == 5400


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("0", 0),
        ("2m15", 135),
        ("0.01 h", 36),
        ("2.5s", 3),
        ("an hour", 3600),
        ("half an hour", 1800),
        ("a quarter of an hour", 900),
        ("2 days", 2 * 86_400),
        ("1w2d", 9 * 86_400),
        ("two months", 60 * 86_400),
        ("100 years", 36_500 * 86_400),
    ],
)
def test_durations_are_whole_seconds(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("30", "30 is ambiguous"),
        ("1d6", "reads as dice"),
        ("1d7", "7 is ambiguous"),
        ("1h ½", "1/2 is ambiguous"),
        ("1:30", "1h30 or 1m30"),
        ("−5m", "negative"),
        ("100 years 1 s", "limit is 100 years"),
        ("0.2s", "whole seconds"),
        *((text, "not a duration") for text in ["", "soon", "3 turns", "1h-30m", "2-3 days"]),
    ],
)
def test_a_refused_duration_gets_its_reason(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_duration(text)


@pytest.mark.parametrize(
    "text",
    [
        *("1d6 minutes", "1D6 Hours", "1d6 days", "2d4 rounds", "d6 hours", "1 d6 min", "1d7 h"),
        *("1d6h", "2d12h", "1d6min", "14d12 hours", "1h 1d6 minutes", "10 + 1d6 minutes"),
        *("1d+2 minutes", "1d-1 hours", "1d6+1 hours", "2d6x10 min", "2d minutes"),
    ],
)
def test_dice_are_never_read_as_days(text):
    with pytest.raises(Refusal, match="reads as dice"):
        parse_duration(text, turn=1)


def test_what_could_be_dice_or_days_is_told_how_to_write_days():
    with pytest.raises(Refusal, match="If the d is for days, write 1d 6h"):
        parse_duration("1d6h")


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        *((text, 30) for text in ("1d 6h", "1 d 6 h", "1d, 6 hours", "1day6h", "1d5h60m")),
        ("1d 6m", 24.1),
        ("3d", 72),
        ("1d7h", 31),
        ("1d6h30m", 30.5),
        ("1d6h 30m", 30.5),
        ("14d12h", 348),
        ("1w2d6h", 222),
        ("1d and an hour", 25),
    ],
)
def test_days_that_nobody_would_mean_as_dice_are_days(text, hours):
    assert parse_duration(text) == round(hours * 3600)


@pytest.mark.parametrize(
    ("text", "turns"), [("10 rounds", 10), ("10 Turns", 10), ("a round", 1), ("three turns", 3)]
)
def test_a_turn_lasts_as_long_as_the_rules_say(text, turns):
    assert (parse_duration(text, turn=1), parse_duration(text, turn=6)) == (turns, 6 * turns)


@pytest.mark.parametrize("text", ["half a turn", "100,001 turns"])
def test_turns_are_whole_and_bounded(text):
    with pytest.raises(Refusal, match="whole number of turns, up to 100,000"):
        parse_duration(text, turn=6)


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (0, "0 s"),
        (12, "12 s"),
        (1800, "30 min"),
        (5400, "1 h 30 min"),
        (DAY, "1 day"),
        (52 * 3600, "2 days 4 h"),
        (400 * DAY, "1 year 35 days"),
    ],
)
def test_a_duration_leaves_out_its_zero_parts(seconds, text):
    assert show_duration(seconds) == text


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(0, 100 * YEAR))
def test_a_shown_duration_can_be_typed_back(seconds):
    assert parse_duration(show_duration(seconds)) == seconds


def test_the_clock_starts_on_day_one_and_shows_seconds_only_when_it_has_some():
    assert show_clock(1800) == "Day 1, 00:30"
    assert show_clock(DAY - 1) == "Day 1, 23:59:59"
    assert show_clock(DAY) == "Day 2, 00:00"
