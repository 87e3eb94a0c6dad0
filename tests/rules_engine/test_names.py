import pytest

from rules_engine.errors import Refusal
from rules_engine.game.state import roster
from rules_engine.names import clean, pick
from tests.support.tabletop import Tabletop

NAMES = ["Ana", "Anatole", "O'Brien", "Jarl Valþjófr"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ana", "Ana"),
        (" ANAT ", "Anatole"),
        ("o’brien", "O'Brien"),
        ("VALÞ", "Jarl Valþjófr"),
    ],
)
def test_any_case_matches_and_exact_beats_prefix(typed, meant):
    assert pick(typed, NAMES, "character") == meant


@pytest.mark.parametrize(
    ("typed", "names", "meant"),
    [
        ("zoe", ["Zoë", "Zoey"], "Zoë"),
        ("zoe", ["Zoë", "Zoe"], "Zoe"),
        ("ZOË", ["Zoë", "Zoe"], "Zoë"),
        ("zoë", ["Zoe", "Ana"], "Zoe"),
        ("soren", ["Søren Holm", "Ana"], "Søren Holm"),
        ("valthjofr", NAMES, "Jarl Valþjófr"),
    ],
)
def test_accents_may_be_left_off_but_still_tell_names_apart(typed, names, meant):
    assert pick(typed, names, "character") == meant


def test_names_that_differ_only_by_the_accents_left_off_are_not_guessed_between():
    with pytest.raises(Refusal, match="Zoë or Zoé"):
        pick("zoe", ["Zoë", "Zoé"], "character")


def test_an_ambiguous_name_lists_the_candidates():
    with pytest.raises(Refusal, match="Ana or Anatole"):
        pick("an", NAMES, "character")


@pytest.mark.parametrize(("name", "why"), [("\u200b ", "empty"), ("x" * 65, "at most 64")])
def test_an_unusable_name_is_refused(name, why):
    with pytest.raises(Refusal, match=why):
        clean(name)


@pytest.mark.parametrize(
    ("who", "meant"),
    [
        ("all", ["Ana", "Smith, John", "**x**", "Thug 1", "Thug 2"]),
        ("Party", ["Ana", "Smith, John", "**x**"]),
        ("npcs", ["Thug 1", "Thug 2"]),
        ("thug*, ana,", ["Thug 1", "Thug 2", "Ana"]),
        ("smith, john", ["Smith, John"]),
        ("**x**", ["**x**"]),
        ("Bench", ["Bench"]),
    ],
)
def test_who_takes_groups_lists_and_wildcards(who, meant):
    t = Tabletop()
    for name in ("Ana", "Smith, John", "**x**"):
        t.add(name)
    t.add("Thug 1", npc=True), t.add("Thug 2", npc=True), t.add("Bench", away="yes")
    assert [character.name for character in roster.several(t.table, who)] == meant
