from dataclasses import replace

import pytest

from flaw_questions import question
from mcq_studio.documents import read_pasted
from mcq_studio.languages import get_language
from mcq_studio.quality.answering import Ask
from mcq_studio.quality.evidence import EvidenceIndex
from mcq_studio.quality.model_checks import run_model_checks
from mcq_studio.question import Evidence
from scripted import CAPABLE, LOST, lettered, picking, reads_the_text, scripted_model

QUOTE = Evidence(quote="The pancreas makes insulin.")
SOUND = question("Which organ makes insulin? | liver | *pancreas | spleen | kidney", source=QUOTE)
MISKEYED = question("Which organ makes insulin? | *liver | pancreas | spleen | kidney", source=QUOTE)
SOURCE = (
    "# Bones\n\nMarrow fills the long bones.\n\n# Glands\n\nSweat cools the skin. The pancreas makes insulin."
)


@pytest.fixture
def index():
    return EvidenceIndex([read_pasted(SOURCE, "body.md", "en")])


def checked(asked, index=None, **script):
    return run_model_checks([asked], scripted_model(**{"weigh": picking(reads_the_text)} | script), index)[0]


def flags(asked):
    return {flag.rule: flag.option for flag in asked.flags}


def test_a_key_is_flagged_only_where_the_quote_backs_another_option():
    assert flags(checked(MISKEYED)) == {"unsupported-key": 0}
    assert flags(checked(SOUND)) == {}
    assert "unsupported-key" in checked(SOUND).checked


def test_evidence_is_found_for_a_question_without_a_quote(index):
    assert flags(checked(replace(MISKEYED, source=None), index)) == {"unsupported-key": 0}
    source = index.with_quote(replace(SOUND, source=None), get_language("en")).source
    assert (source.file, source.page, source.quote) == ("body.md", 2, QUOTE.quote)


def test_a_question_on_another_subject_is_unsupported(index):
    assert "unsupported-key" in flags(checked(question("Who wrote Emma? | *Austen | Eliot | Hardy"), index))


def test_what_cannot_be_told_is_not_checked():
    assert "unsupported-key" not in checked(replace(MISKEYED, source=None)).checked
    assert checked(MISKEYED, abilities=LOST) == MISKEYED


def test_a_new_check_clears_an_old_flag_and_respects_a_dismissal():
    assert flags(checked(replace(checked(MISKEYED), options=SOUND.options))) == {}
    assert flags(checked(replace(MISKEYED, dismissed=("unsupported-key",)))) == {}


def test_a_key_known_without_the_source_is_guessable():
    result = checked(SOUND, weigh=picking(lambda option, prompt: option == "pancreas"))
    assert flags(result) == {"guessable": None}
    assert result.difficulty < 0.1 < checked(SOUND).difficulty


def test_a_capable_model_finds_a_second_right_option():
    both = replace(SOUND, source=Evidence(quote="The pancreas and the spleen make insulin."))
    assert flags(checked(both, abilities=CAPABLE)) == {"several-keys": 2}
    assert flags(checked(SOUND, abilities=CAPABLE)) == {}


def test_a_capable_model_judges_stem_and_options():
    def weigh(prompt, text):
        if lettered(prompt):
            return picking(reads_the_text)(prompt, text)
        objects = "Wrong option: kidney" in prompt.text or "impossible" in prompt.text
        return 1.0 if (text == " Yes") == objects else 0.01

    assert flags(checked(SOUND, abilities=CAPABLE, weigh=weigh)) == {
        "unclear": None,
        "implausible-distractor": 3,
    }


def test_a_liking_for_a_position_is_cancelled():
    model = scripted_model(weigh=lambda prompt, text: 9.0 if text == " A" else 1.0)
    assert model.answerer("en").probabilities([Ask.of(SOUND)], orders=4) == [pytest.approx([0.25] * 4)]
