import re
from itertools import groupby
from pathlib import Path

import msgspec
import pytest

import bot
import rules_engine
from rules_engine.rulebook import Kind, Mark, Ruling, lookup, pages
from rules_engine.rulebook.loading import read_page

RULES = [rule for page in pages() for rule in page.rules]
PAGE = b"""
order = 1
title = "Mud"
source = "A house rule"
introduction = ""
[[sections]]
heading = "Wading"
[sections.rules.MUD-01]
kind = "mod"
text = "Half Move."
ruling = "Round down."
why = "It is simpler."
"""


def test_each_family_is_numbered_from_one_with_no_gap_or_repeat():
    assert len({rule.id for rule in RULES}) == len(RULES)
    for family, rules in groupby(RULES, key=lambda rule: rule.id.split("-")[0]):
        ids = [rule.id for rule in rules]
        assert ids == [f"{family}-{number:02}" for number in range(1, len(ids) + 1)]


def test_every_id_cited_in_the_rulebook_or_the_source_is_a_rule():
    families = "|".join({rule.id.split("-")[0] for rule in RULES})
    cited = {
        rule_id
        for package in (bot, rules_engine)
        for path in Path(package.__file__).parent.rglob("*")
        if path.suffix in {".py", ".toml"}
        for rule_id in re.findall(rf"\b(?:{families})-\d\d\b", path.read_text(encoding="utf-8"))
    }
    assert cited == {rule.id for rule in RULES}


def test_a_rule_carries_its_place_credit_and_ruling():
    rule = lookup("WATER-03")
    assert (rule.kind, rule.page, rule.section) == (
        Kind.TICK,
        "gurps3-water",
        "Swimming and drowning",
    )
    assert "Rosalyn Rice" in rule.source
    assert rule.text.endswith("forces another. At FP 0: WATER-08.")
    [ruling] = rule.rulings
    assert ruling.text.startswith("The next roll comes 1 s later")
    assert ruling.why == '"immediately" must leave rescuers turns to act in.'


def test_every_rule_has_something_to_show_and_a_label_that_fits_a_menu():
    for rule in RULES:
        assert rule.full_text.strip() == rule.full_text != ""
        assert rule.label.startswith(rule.id)
        assert len(rule.label) <= 100
    assert lookup("COLD-03").full_text.startswith('Ruling: "arctic" or "extreme" cold')


@pytest.mark.parametrize(
    ("rule_id", "marks"),
    [
        ("COLD-10", set()),
        ("CORE-07", {Mark.UNVERIFIED}),
        ("CORE-51", {Mark.UNVERIFIED}),  # Its "by default" is the game's, not ours.
        ("WATER-02", {Mark.VERIFIED}),
        ("FIRE-06", {Mark.DEFAULT}),
        ("WATER-01", {Mark.DEFAULT}),  # Said only in its ruling's reason.
        ("ELEC-17", {Mark.UNVERIFIED, Mark.DEFAULT}),
        ("CORE-38", {Mark.VERIFIED}),  # This and the next two are marked by their sections.
        ("RAD-11", {Mark.VERIFIED}),
        ("RAD-19", {Mark.UNVERIFIED}),
        ("TOX-07", {Mark.DEFAULT}),  # Marked by its page.
        ("FALL-01", set(Mark)),
        ("DND-08", set()),
        ("DND-07", {Mark.DEFAULT}),
        ("DND-13", {Mark.UNVERIFIED}),
        ("DND-14", {Mark.UNVERIFIED, Mark.DEFAULT}),
        ("DND-22", {Mark.UNVERIFIED}),
    ],
)
def test_marks_come_from_the_rule_its_section_and_its_page(rule_id, marks):
    assert lookup(rule_id).marks == marks


def test_one_key_adds_a_further_ruling():
    key = b'further_rulings = [{ text = "At least 1.", why = "Nobody sticks." }]'
    [rule] = read_page("mud", PAGE + key).rules
    assert rule.rulings == (
        Ruling("Round down.", "It is simpler."),
        Ruling("At least 1.", "Nobody sticks."),
    )
    assert rule.full_text.endswith("\n\nRuling: At least 1. Why: Nobody sticks.")


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        (PAGE + b'further_ruling = "Lost."', "further_ruling"),
        (PAGE.replace(b'why = "It is simpler."', b""), "come together"),
    ],
    ids=["misspelled key", "ruling with no reason"],
)
def test_a_faulty_entry_is_not_passed_over(toml, cause):
    with pytest.raises(msgspec.ValidationError, match=cause):
        read_page("mud", toml)
