"""A model's help with a teacher's own questions."""

import pytest

from flaw_questions import question
from mcq_studio.distractors.filling import fill_options
from mcq_studio.distractors.finder import DistractorFinder
from mcq_studio.drafting.on_demand import reword, reworded_prompt
from mcq_studio.drafting.options import OptionSetter
from mcq_studio.errors import StudioError
from scripted import scripted_model

WHY = question("Why does granite have large crystals? | *It cools slowly | It cools fast | It is old")


def listing(*replies):
    left = list(replies)
    model = scripted_model(write=lambda prompt: left.pop(0), weigh=lambda prompt, text: 1e-4)
    return DistractorFinder(model, temperatures=(0.0, 0.8))


def test_her_options_keep_their_places_and_the_rest_become_spares():
    hers = question("Which gas do plants give off? | argon | *oxygen")
    (filled,) = fill_options([hers], listing(" oxygen; nitrogen; Argon; helium; methane\n"), avoid=[""])
    assert [option.text for option in filled.options] == ["argon", "oxygen", "nitrogen", "helium"]
    assert filled.spares[0] == "methane"


def test_a_search_that_falls_short_is_repeated():
    finder = listing(" basalt; granite; granite\n", " granite; marble; slate\n")
    (filled,) = fill_options([question("Which rock forms the sea floor? | *basalt")], finder)
    assert filled.distractors == ("granite", "marble", "slate")


def test_a_rewording_keeps_the_options():
    new = reword(WHY, scripted_model(write=lambda prompt: " Why are the crystals of granite large?"), seed=0)
    assert (new.stem, new.options) == ("Why are the crystals of granite large?", WHY.options)


@pytest.mark.parametrize(
    "reply",
    [
        " Does granite have large crystals?",
        " Why does slowly cooling granite have large crystals?",
        " Why is the sky blue?",
    ],
)
def test_a_rewording_that_asks_something_else_or_tells_the_key_is_refused(reply):
    with pytest.raises(StudioError, match="no other wording"):
        reword(WHY, scripted_model(write=lambda prompt: reply), seed=0)


@pytest.mark.parametrize(
    ("reply", "is_taken"), [(" When is the exam?", True), (" When is the final exam?", False)]
)
def test_a_model_may_reword_a_prompt_but_add_no_fact(reply, is_taken):
    new = reworded_prompt("What is the exam date?", "en", scripted_model(write=lambda prompt: reply))
    assert new == (reply.strip() if is_taken else "What is the exam date?")


def test_keys_are_spread_evenly_and_seldom_the_longest():
    setter, places, longest = OptionSetter(seed=3), [], 0
    for _ in range(40):
        options = setter.arrange("mitochondrion", ["cilium", "nucleus", "vacuole", "endoplasmic reticulum"])
        setter.record(options)
        places.append([option.correct for option in options].index(True))
        longest += max(options, key=lambda option: len(option.text)).correct
    assert [places.count(place) for place in range(4)] == [10] * 4
    assert longest == 10
