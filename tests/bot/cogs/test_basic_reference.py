"""`/rules` beside the Basic Set's page, and the line that says what each ruleset is."""

import re

import pytest

from bot.cogs.table import RULESETS
from bot.render.table import offer_to_start
from rules_engine import catalogue, rulebook

RICES = [
    ("cold", "cold", "BASIC-06", "COLD-01"),
    ("heat", "heat", "BASIC-11", "HEAT-01"),
    ("water", "water", "BASIC-29", "WATER-02"),
    ("water", "swimming", "BASIC-29", "WATER-02"),
    ("heat", "heat stroke", "BASIC-11", "HEAT-01"),
    ("water", "the bends", "BASIC-30", "BEND-01"),
    ("fire", "fire", "BASIC-31", "FIRE-28"),
    ("fire", "/fire flames", "BASIC-31", "FIRE-28"),
    ("burn", "burn", "BASIC-02", "BURN-02"),
    ("electric", "electricity", "BASIC-34", "ELEC-01"),
    ("acid", "acid", "BASIC-36", "CHEM-01"),
    ("air", "suffocation", "BASIC-27", "CORE-38"),
]


async def look(game, topic):
    return (await game.play(f"ana: /rules topic:{topic}")).to("ana")


async def suggested(game, topic):
    return [label.split()[0] for label in await game.suggest("ana", f"/rules topic:{topic}")]


def test_the_page_has_every_rule():
    (page,) = (page for page in rulebook.pages() if page.slug == "gurps4-basic")
    numbers = range(1, 37)
    assert [rule.id for rule in page.rules] == [f"BASIC-{number:02}" for number in numbers]


@pytest.mark.parametrize(
    ("topic", "page", "from_memory"),
    [
        ("BASIC-01", "B426", False),
        ("BASIC-05", "B424", True),
        ("BASIC-08", "page 430", False),
        ("BASIC-09", "page 430", True),
        ("BASIC-29", "B354", True),
        ("BASIC-31", "B433", False),
        ("cold", "B430", True),
        ("acid", "B428", False),
    ],
)
async def test_a_rule_gives_its_page_and_marks_what_is_from_memory(game, topic, page, from_memory):
    await game.play("gm: /table start rules:gurps4")
    text = (await look(game, topic)).text.partition("▾")[0]
    assert ("(memory)" in text) == ("unverified" in text) == from_memory
    for words in (page, "Steve Jackson Games", "sargas79/GWorldVTT", "we have not seen"):
        assert words in text


@pytest.mark.parametrize(("family", "topic", "books", "rices"), RICES)
async def test_the_books_rule_comes_first_until_its_family_is_borrowed(
    game, family, topic, books, rices
):
    await game.play("gm: /table start rules:gurps4")
    text = (await look(game, topic)).text
    assert books in text and rices not in text
    offered = await suggested(game, topic)
    assert offered[1].startswith("BASIC-") and rices not in offered
    await game.play(f"gm: /table borrow family:{family} rules:gurps4-detailed")
    text = (await look(game, topic)).text
    assert rices in text and books not in text


@pytest.mark.parametrize(("family", "topic", "books", "rices"), RICES)
async def test_a_detailed_table_has_the_books_rule_only_by_borrowing(
    game, family, topic, books, rices
):
    await game.play("gm: /table start rules:gurps4-detailed")
    assert rices in (await look(game, topic)).text
    await game.play(f"gm: /table borrow family:{family} rules:gurps4")
    assert books in (await look(game, topic)).text


@pytest.mark.parametrize(("topic", "rule"), [("frostbite", "COLD-31"), ("hypothermia", "COLD-47")])
async def test_what_the_book_lacks_comes_with_its_own_family_and_no_other(game, topic, rule):
    await game.play("gm: /table start rules:gurps4")
    await game.play("gm: /table borrow family:fire rules:gurps4-detailed")
    text = (await look(game, topic)).text
    assert text.startswith("There is no such rule") and "/table borrow" in text
    assert rule not in await suggested(game, topic)
    await game.play("gm: /table borrow family:cold rules:gurps4-detailed")
    assert rule in (await look(game, topic)).text


@pytest.mark.parametrize(
    ("topic", "rule"),
    [
        ("volcano", "VOLC-02"),
        ("trench foot", "COLD-51"),
        ("sunburn", "SUN-01"),
        ("fire building", "FIRE-15"),
        ("fall", "FALL-01"),
        ("poison", "TOX-01"),
    ],
)
async def test_inherited_hazards_stay_on_offer(game, topic, rule):
    await game.play("gm: /table start rules:gurps4")
    assert rule in (await look(game, topic)).text


@pytest.mark.parametrize(
    ("topic", "kept", "replaced"),
    [
        ("acid lock", "CHEM-09", "CHEM-01"),
        ("heat cramps", "HEAT-16", "HEAT-05"),
        ("fire torch", "FIRE-35", "FIRE-28"),
        ("burn shrapnel", "BURN-22", "BURN-19"),
    ],
)
async def test_of_a_section_replaced_in_part_only_the_rest_is_shown(game, topic, kept, replaced):
    await game.play("gm: /table start rules:gurps4")
    text = (await look(game, topic)).text
    assert kept in text and replaced not in text


async def test_the_books_overview_leads_to_inherited_hazards_and_not_to_replaced_ones(game):
    await game.play("gm: /table start rules:gurps4")
    text = (await look(game, "fire")).text
    assert "Burning buildings" in text
    assert "Crossing flames" not in text and "Being on fire" not in text
    assert (await look(game, "heatstroke")).text.startswith("BASIC-11")


@pytest.mark.parametrize("rules", ["gurps3", "gurps4-detailed"])
async def test_rices_tables_are_offered_only_the_books_needs_and_thin_air(game, rules):
    await game.play(f"gm: /table start rules:{rules}")
    shared = {f"BASIC-{number}" for number in range(14, 27)}
    for topic in ("cold", "fire", "fatigue", "first aid", "vacuum", "thin air", "basic"):
        text = (await look(game, topic)).text
        offered = (rule for rule in await suggested(game, topic) if rule.startswith("BASIC-"))
        assert {*re.findall(r"^(?:- )?(BASIC-\d+)", text, re.M), *offered} <= shared, topic
        assert "Under other rules" not in text, topic
    assert "BASIC-25" in (await look(game, "thin air")).text


@pytest.mark.parametrize("rules", ["gurps4", "gurps4-detailed"])
async def test_both_fourth_edition_tables_have_its_core_and_its_falls(game, rules):
    await game.play(f"gm: /table start rules:{rules}")
    assert "FALL-01" in (await look(game, "fall")).text
    assert "CORE-52" in await suggested(game, "mortal wound")


def test_a_rule_is_replaced_only_in_rulesets_that_exist():
    named = {name for page in rulebook.pages() for rule in page.rules for name in rule.replaced_in}
    assert named and named <= set(catalogue.RULESETS)


@pytest.mark.parametrize("rules", catalogue.RULESETS)
async def test_a_ruleset_is_described_wherever_it_is_chosen_or_played(game, rules):
    summary = catalogue.RULESETS[rules].summary
    line = f"{rules}: {summary}"
    assert summary != catalogue.RULESETS[rules].title
    assert ("deadly" in summary) == (rules in ("gurps3", "gurps4-detailed"))
    assert line in [choice.name for choice in RULESETS] and len(line) <= 100
    assert summary in [item.note for item in offer_to_start().menus[0].items]
    for step in ("gm: /help", f"gm: /table start rules:{rules}", "gm: /help", "ana: /help"):
        assert line in (await game.play(step)).text


async def test_borrowing_rices_rules_says_that_they_are_deadly(game):
    assert "deadly" not in (await game.play("gm: /table start rules:gurps4", "gm: /help")).text
    for step in ("gm: /table borrow family:cold rules:gurps4-detailed", "gm: /help"):
        assert "deadly" in (await game.play(step)).text
