import pytest

from rules_engine.errors import Refusal
from rules_engine.units.time import parse_time_of_day, show_time_of_day

READINGS = {
    "06:30": ("06:30", "6:30", "0630", "630", "6.30 a.m.", "6h30"),
    "18:30": ("6.30pm", "6:30 PM", "18.30", "1830 hrs"),
    "00:00": ("midnight", "12am", "24:00", "0:00"),
    "12:00": ("Noon", "12pm", "12:00", "midday"),
    "18:00": ("18", "6 pm", "18h"),
}


@pytest.mark.parametrize("meant", READINGS)
def test_times_are_read_as_people_type_them(meant):
    assert {show_time_of_day(parse_time_of_day(text)) for text in READINGS[meant]} == {meant}


@pytest.mark.parametrize("text", ["", "6", "6h", "25:00", "24:01", "6:60", "13pm", "-1:00", "tea"])
def test_what_is_no_time_of_day_is_refused(text):
    with pytest.raises(Refusal):
        parse_time_of_day(text)
