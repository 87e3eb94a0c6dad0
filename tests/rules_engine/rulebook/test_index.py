import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.rulebook import lookup, pages, search


def ids(text, **options):
    return [rule.id for rule in search(text, **options)]


def test_every_rule_is_found_by_its_id_and_its_section_by_name():
    for page in pages():
        for section in page.sections:
            assert set(section.rules) <= set(search(section.heading, limit=100))
            for rule in section.rules:
                assert lookup(rule.id) is search(rule.id)[0] is rule


@pytest.mark.parametrize("text", ["COLD-01", "cold 1", "cold01", " Cold – 01 "])
def test_an_id_reads_as_people_type_it(text):
    assert lookup(text).id == ids(text)[0] == "COLD-01"


@pytest.mark.parametrize("text", ["", "cold", "COLD-99", "clod 1", "d10"])
def test_lookup_does_not_guess(text):
    assert lookup(text) is None


def test_a_half_typed_id_offers_its_completions():
    assert ids("cold 5") == ["COLD-05", "COLD-50", "COLD-51", "COLD-52", "COLD-53", "COLD-54"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("d10 5", "D10-05"),
        ("clod 5", "COLD-05"),
        ("radiation 7", "RAD-07"),
        ("how does cold work?", "COLD-01"),
        ("burns", "BURN-01"),
        ("acid", "BASIC-36"),
        ("acids and bases", "CHEM-01"),
        ("the bends", "BEND-01"),
        ("body fire", "BF-01"),
        ("d10 frostbite", "D10-11"),
        ("hypoth", "COLD-47"),
        ("hypothermai", "COLD-47"),
        ("frostbight", "COLD-31"),
        ("suffocate", "CORE-37"),
        ("wet cotton", "COLD-14"),
        ("hard to kill", "TRAIT-08"),
        ("800 rads", "RAD-16"),
        ("heat 90", "HEAT-05"),
    ],
)
def test_the_rule_that_was_meant_comes_first(text, first):
    assert ids(text)[0] == first


def test_nothing_typed_offers_each_page_and_nonsense_offers_nothing():
    assert search(" ") == [page.rules[0] for page in pages()]
    assert search("zzzqq") == []


def test_the_limit_keeps_the_best():
    assert len(ids("cold")) == 25
    assert ids("cold", limit=2) == ["COLD-01", "COLD-02"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(max_size=150) | st.text("coldheat 019-", max_size=12))
def test_any_text_gives_distinct_rules_within_the_limit(text):
    found = ids(text)
    assert len(set(found)) == len(found) <= 25
    assert (rule := lookup(text)) is None or rule.id in found


@pytest.mark.parametrize("text", ["hyperthermal", "wet zzzqq"])
def test_a_word_that_the_book_lacks_is_not_taken_for_one_that_looks_like_it(text):
    assert ids(text) == []


def test_while_typing_any_word_may_be_unfinished():
    assert ids("wet cott") == []
    assert ids("wet cott", typing=True)[0] == "COLD-14"
