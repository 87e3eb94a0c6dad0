"""`/rules` and `/help`."""

import re

import pytest

from bot.views.rules import look_up
from rules_engine import catalogue, rulebook


async def test_a_rule_shows_its_numbers_ruling_and_author(game):
    (card,) = await game.play("ana: /rules topic:cold 1")
    for words in ("COLD-01", "every 30 min", "Ruling:", "Rosalyn Rice"):
        assert words in card.plain
    assert card.to == "ana"


@pytest.mark.parametrize(("topic", "mark"), [("RAD-21", "unverified"), ("LVL-01", "own default")])
async def test_a_rule_says_how_far_to_trust_it(game, topic, mark):
    assert mark in (await game.play(f"ana: /rules topic:{topic}")).text


async def test_autocomplete_forgives_a_typo_with_no_table(game):
    assert "frostbite" in (await game.suggest("ana", "/rules topic:frostbte"))[0].lower()


def test_every_rule_can_be_shown():
    for rule in (rule for page in rulebook.pages() for rule in page.rules):
        assert rule.id in look_up(rule.id).lines[0]


async def test_following_help_to_the_letter_reaches_a_first_roll(game):
    await game.play("gm: /help", 'gm: select "Start a table" "gurps3"')
    (guide,) = await game.play("gm: /help")
    command = re.search(r"Start a hazard: `(.+?)`", guide.text)[1]
    assert "Join" in (await game.play("ana: /help")).to("ana").text
    await game.play(
        f"gm: {command}", "ana: click Join", "gm: click Skip to roll", "ana: click Roll"
    )
    assert game.rolls[0]["rule"] == "COLD-01"


@pytest.mark.parametrize(
    ("rules", "topic", "heading", "rule"),
    [
        ("gurps3", "cold", "The cold roll", "COLD-10"),
        ("gurps3", "Frostbite", "Frostbite · Cold and the Arctic", "COLD-44"),
        ("gurps4-detailed", "/fire flames", "Crossing flames", "FIRE-28"),
        ("gurps4-detailed", "fire", "Crossing flames", "FIRE-28"),
        ("d10", "frostbite", "Frostbite · d10", "D10-12"),
        ("simple", "/fire flames", "Each turn", "BF-02"),
        ("levels", "cold", "Climate", "LVL-31"),
    ],
)
async def test_a_hazards_name_gives_an_overview_under_the_tables_rules(
    game, rules, topic, heading, rule
):
    await game.play(f"gm: /table start rules:{rules}")
    said = await game.play(f"ana: /rules topic:{topic}")
    assert said.text.startswith(heading)
    assert rulebook.lookup(rule).text in said.markdown


async def test_an_overview_leads_to_its_neighbours_and_to_single_rules(game):
    await game.play("ana: /rules topic:cold")
    said = await game.play('ana: select "More on this" "COLD-47"')
    assert said.text.startswith("Hypothermia")
    said = await game.play('ana: select "One rule, with our rulings: COLD-47 to COLD-50" "COLD-48"')
    assert said.text.startswith("COLD-48")


def test_every_section_is_about_real_commands_and_has_an_overview():
    commands = {command for command, _ in catalogue.HAZARDS}
    for section in rulebook.sections():
        assert set(section.commands) <= commands
        assert section in rulebook.sections_about(section.heading.partition(" (")[0])


async def test_help_tells_a_gm_of_house_made_hazards(game):
    assert "/hazard define" in (await game.play("gm: /table start rules:d10", "gm: /help")).text


async def look(game, rules, topic):
    return await game.play(f"gm: /table start rules:{rules}", f"ana: /rules topic:{topic}")


@pytest.mark.parametrize(
    ("rules", "topic", "opening"),
    [
        ("gurps3", "fall", "CORE-35"),
        ("gurps3", "falling", "CORE-35"),
        ("gurps4", "fall", "Falling (4e"),
        ("levels", "fall", "Falling · Wound levels"),
        ("simple", "cold", "Frostbite · d10"),
        ("simple", "water", "Hypothermia · d10"),
        ("simple", "drowning", "D10-04"),
        ("gurps4-detailed", "heatstroke", "HEAT-01"),
        ("levels", "armor", "LVL-08"),
        ("simple", "COLD-01", "COLD-01"),
    ],
)
async def test_a_topic_gives_the_tables_own_rule_and_an_id_gives_any(game, rules, topic, opening):
    assert (await look(game, rules, topic)).to("ana").text.startswith(opening)


@pytest.mark.parametrize(
    ("rules", "topic"),
    [
        ("levels", "starvation"),
        ("levels", "frostbite"),
        ("d10", "fire"),
        ("d10", "falling"),
        ("bodyfire", "cold"),
    ],
)
async def test_a_topic_that_the_tables_rules_lack_is_no_such_rule(game, rules, topic):
    said = (await look(game, rules, topic)).to("ana")
    assert said.text.startswith(f'There is no such rule as "{topic}" under this table')


async def test_borrowed_hazards_bring_their_rules_and_no_others(game):
    await game.play("gm: /table start rules:levels", "gm: /table borrow family:cold rules:gurps3")
    assert (await game.play("ana: /rules topic:cold")).text.startswith("The cold roll")
    assert (await game.play("ana: /rules topic:death check")).text.startswith("CORE-")
    assert (await game.play("ana: /rules topic:heat")).text.startswith("Climate")
    assert "no such rule" in (await game.play("ana: /rules topic:acid")).text
    said = await game.play('ana: select "Under other rules" "CHEM-01"')
    assert said.text.startswith("Acids and bases")


async def test_autocomplete_offers_only_the_tables_rules(game):
    await game.play("gm: /table start rules:d10")
    families = [f"{name} · overview" for name in ("cold", "heat", "water")]
    assert await game.suggest("ana", "/rules topic:") == families
    _overview, *rules = await game.suggest("ana", "/rules topic:frostbite")
    assert {rule.partition("-")[0] for rule in rules} == {"D10"}


def test_a_rule_is_kept_only_to_rulesets_that_exist():
    named = {name for page in rulebook.pages() for rule in page.rules for name in rule.rulesets}
    assert named and named <= set(catalogue.RULESETS)


@pytest.mark.parametrize(
    ("rules", "harm", "key"),
    [
        ("gurps4-detailed", "field:HP change:-2", "hp"),
        ("levels", "field:levels change:2", "levels"),
    ],
)
async def test_help_says_that_camp_heals_only_where_it_does(game, rules, harm, key):
    async def health():
        return (await game.facts())["characters"]["Ana"][key]

    await game.play(f"gm: /table start rules:{rules}", "ana: /character create name:Ana")
    await game.play(f"gm: /adjust who:Ana {harm}")
    hurt = await health()
    await game.play("gm: /camp", "gm: /time advance duration:90 days")
    assert ("rest and heal" in (await game.play("gm: /help")).text) == (await health() != hurt)


@pytest.mark.parametrize("rules", [name for name in catalogue.RULESETS if name != "bodyfire"])
async def test_the_result_that_help_shows_a_player_is_one_that_their_dice_can_give(game, rules):
    await game.play(f"gm: /table start rules:{rules}", "ana: /character create name:Ana")
    command = re.search(r"/roll result:(\d+)", (await game.play("ana: /help")).text)
    await game.play("gm: /cold weather temperature:-20F", "gm: /time advance duration:2h")
    await game.play(f"ana: {command[0]}")
    lowest, highest = {"levels": (-4, 4)}.get(rules, (1, 18))
    assert lowest <= game.rolls[0]["total"] == int(command[1]) <= highest


async def test_help_promises_no_roll_button_where_nobody_is_asked_to_roll(game):
    await game.play("gm: /table start rules:bodyfire")
    said = await game.play("gm: /help", "ana: /help")
    assert "Roll" not in said.text and "/camp" not in said.text
    await game.play("gm: /fire flames", "ana: click Join")
    assert "Next turn" in (await game.play("ana: click Go ahead")).buttons
