import contextlib
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from rules_engine.house.form import from_form
from rules_engine.house.phrases import Effect, Harm, Roll
from rules_engine.house.reading import from_file, from_toml, to_toml
from rules_engine.units import Span
from tests.support.process import ROOT

EXAMPLES = sorted((ROOT / "docs/examples").glob("*.toml"))
HEAD = 'name = "gas"\ninterval = "1h"\nharm = "1 FP"\n'
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def survives_keeping(read, *source):
    """The reader gives a Refusal, or a definition that reads back the same from its kept text."""
    with contextlib.suppress(Refusal):
        definition = read(*source)
        try:
            assert from_toml(to_toml(definition)).model_dump() == definition.model_dump()
        except Refusal as refusal:
            pytest.fail(f"{to_toml(definition)} was saved, and cannot be read: {refusal}")
        return True
    return False


def test_thirst_reads_as_it_is_written():
    thirst = from_file((ROOT / "tests/support/thirst.toml").read_bytes())
    assert (thirst.interval, thirst.modifier, thirst.harm) == (Span(28_800), -2, [Harm("1", "FP")])
    assert thirst.roll == Roll((("HT", 0), ("Survival (Desert)", 0)))
    assert [failures for failures, _ in thirst.ladder] == [1, 3, 5, 8, 11]
    assert thirst.stage[1].penalties == [Effect("DX", -1), Effect("IQ", -1)]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_the_same_when_saved_on_windows_or_kept(path):
    data = path.read_bytes()
    windows = b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")
    assert to_toml(from_file(windows)) == to_toml(from_file(data))
    assert survives_keeping(from_file, data)


def test_keys_and_values_read_as_people_type_them():
    clean = from_toml(
        'name = "gas"\ninterval = "90m"\nmodifier = -2\nharm = ["1d6-3 HP", "1 FP"]\n'
        'shelter = true\n[[stage]]\nname = "ill"\npenalties = ["-1 DX", "-2 to all rolls"]'
    )
    loose = from_toml(
        'Name = " gas "\nINTERVAL = "1,5 hours"\nmodifier = "−2"\nharm = "1D6 − 3 damage; 1fp"\n'
        'shelter = "yes"\n[stages]\nname = "ill"\npenalty = "dx−1, -2 all rolls"'
    )
    assert to_toml(loose) == to_toml(clean)


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("ht − 2", (("HT", -2),)),
        ("HT.", (("HT", 0),)),
        ("-1", (("HT", -1),)),
        ("d10+1", (("HT", 1),)),
        ("Physique", (("HT", 0),)),
        ("Will, Fast-Talk-2", (("Will", 0), ("Fast-Talk", -2))),
        ("None", ()),
    ],
)
def test_a_roll_reads_as_people_type_it(text, scores):
    assert Roll.read(text).scores == scores


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "name: It is missing"),
        ('name = "gas"\nharm = "1 FP"\ninterval = 30', "interval: 30 is ambiguous"),
        ('name = "gas"\nharm = "1 FP"\ninterval = "0s"', "interval: It must be at least"),
        ('name = "gas"\ninterval = "1h"', "It does nothing"),
        ('name = "gas"\ninterval = "1h"\nharm = "1d6"', 'harm 1: "1d6" is not harm'),
        ('name = "gas"\ninterval = "1h"\nharm = "9999d6 HP"', "harm 1: .*1,000"),
        (HEAD + "intervall = 3", 'no field "intervall"'),
        (HEAD + 'Name = "fog"', "name is given twice"),
        (HEAD + "modifier = 99", "modifier: .*-20 to \\+20"),
        (HEAD + "roll = 12", "roll: .*not a roll"),
        (HEAD + 'roll = "none"\nsuccesses = 2', "successes: "),
        (HEAD + 'covers = "some"', "covers: .*everyone or chosen"),
        (HEAD + 'stage = "ill"', "stage: .*double brackets"),
        (HEAD + '[[stage]]\nname = "a"\n[[stage]]\nname = "b"\nfailures = 0', "stage 2, failures"),
        (HEAD + '[[stage]]\nname = "a"\n[[stage]]\nname = "b"\nfailures = 1', "stage 2, failures"),
        (HEAD + '[[stage]]\nname = "a"\n[[stage]]\nname = "A"', "stage 2, name"),
        (HEAD + '[[stage]]\nname = "dead"\n[[stage]]\nname = "b"', "stage 2: .*after death"),
        (HEAD + '[[stage]]\nname = "a"\nduration = "1h"', "stage 1: .*Move duration above"),
        (HEAD + '[[treatment]]\nname = "a"\nby = "gm"\nroll = "IQ"', "treatment 1: .*no helper"),
        (HEAD + "description = “fog”", "line 4.*straight quotes"),
        (HEAD + "x = " + "[" * 5000, "too deep"),
        (HEAD + "#" * 70_000, "over 64 KiB"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_fault_is_refused_by_the_name_of_its_field(text, fault):
    with pytest.raises(Refusal, match=fault):
        from_file(text.encode())


def test_a_file_that_is_not_utf_8_says_so():
    with pytest.raises(Refusal, match="UTF-8"):
        from_file(HEAD.encode("utf-16"))


def test_the_form_makes_the_same_definition_as_a_file():
    form = from_form(
        "spores",
        "Per-2, every minute",
        "1 FP",
        "1. coughing: -1 DX\n\n2. choking: unconscious",
        "After 2 hours\n3 successes in a row\nshelter\n- antidote",
    )
    file = from_toml(
        'name = "spores"\ninterval = "1m"\nroll = "Per-2"\nharm = "1 FP"\nduration = "2h"\n'
        'successes = 3\nshelter = true\nstage = [{name = "coughing", penalties = "-1 DX"}, '
        '{name = "choking", penalties = "unconscious"}]\n'
        'treatment = [{name = "antidote", by = "gm", ends = true}]'
    )
    assert to_toml(form) == to_toml(file)


@pytest.mark.parametrize(
    ("text", "roll"),
    [("Per every hour", "Per"), ("Per -1 per hour", "Per-1"), ("each hour", "HT")],
)
def test_the_form_tells_the_score_per_from_the_word(text, roll):
    definition = from_form("gas", text, "1 FP")
    assert (str(definition.roll), definition.interval) == (roll, Span(3600))


PIECES = [*'"[]=,.#\n\\ -+−(){}d0123456789é\x00\x7f', "true", "inf", "[[stage]]", " or ", "none"]


def mangled(text, chance):
    letters = list(text)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(letters))
        letters[at : at + chance.randint(0, 4)] = chance.choices(PIECES, k=chance.randint(0, 2))
    return "".join(letters).encode()


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_mangled_file_gives_a_definition_or_a_refusal(path):
    chance, text = random.Random(path.stem), path.read_text()
    outcomes = {survives_keeping(from_file, mangled(text, chance)) for _ in range(300)}
    assert outcomes == {True, False}


WORDS = [*PIECES, "HT", "HP", "1d6", "DX", "level", "dead", ":", ";", "after ", "x", "to "]
WORDS += [" and ", "/", "fire", "(2)", "death", "turn", "roll ", " at ", "points of "]
TYPED = st.lists(st.sampled_from(WORDS) | st.characters(codec="utf-8"), max_size=6).map("".join)


@QUICK
@given(st.integers(0, 4), TYPED)
def test_anything_in_a_box_of_the_form_gives_a_definition_or_a_refusal(box, text):
    boxes = ["gas", " every hour", "1 FP,1 ", "ill: ", ""]
    boxes[box] = text + boxes[box] if box == 1 else boxes[box] + text
    boxes[2] = boxes[2] if box == 2 else "1 FP"
    survives_keeping(from_form, *boxes)
