import math

import pytest

from flaw_questions import question
from mcq_studio.errors import StudioError
from mcq_studio.quality.metrics import Sitting, evaluate, measure
from scripted import picking, scripted_model

WHO = question("Who wrote Emma? | *Austen | Eliot | Hardy | Woolf")
WHEN = question("When did the war end? | 1916 | 1917 | *1918 | 1919")
NO_KEY = question("What is it? | this | that")


def test_the_measures_follow_their_definitions():
    sure, lost, wrong = [1, 0, 0, 0], [0.25] * 4, [0, 0.5, 0.5, 0]
    measures = measure([Sitting(WHO, chances) for chances in (sure, lost, wrong)])
    assert measures.hard_accuracy == pytest.approx((1 + 0.25 + 0) / 3)
    assert measures.soft_accuracy == pytest.approx((1 + 0.25 + 0) / 3)
    assert (measures.normalized_entropy, measures.confidence) == pytest.approx((0.5, 0.5))
    assert measures.correlation == pytest.approx(0.375 / math.sqrt(0.5 * 13 / 24))


def test_results_are_split_by_category_and_no_source_is_shown():
    model = scripted_model(weigh=picking(lambda option, prompt: option in ("Austen", "1916")))
    result = evaluate([WHO, WHEN, NO_KEY], model.answerer("en"))
    assert (result.overall.hard_accuracy, result.skipped) == (0.5, 1)
    assert {name: each.hard_accuracy for name, each in result.by_question_type.items()} == {
        "when": 0,
        "who": 1,
    }
    assert not any("Text:" in scoring.prompt.text for scoring in model.engine.scorings)


def test_a_set_with_nothing_to_answer_is_refused():
    with pytest.raises(StudioError, match="No question has a key"):
        evaluate([NO_KEY], scripted_model().answerer("en"))
