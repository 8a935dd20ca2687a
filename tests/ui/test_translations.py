import json
import re

import pytest

from mcq_studio.engine.catalogue import CATALOGUE
from mcq_studio.formats import LMS_TARGETS
from mcq_studio.languages import LANGUAGES
from mcq_studio.paths import bundled_folder
from mcq_studio.ui.screens.frame import CHOICES, names

ASSETS = bundled_folder("assets")
TRANSLATED = sorted(set(LANGUAGES) - {"en"})
# English text that the page gets from the studio, and looks up by that text.
SENTENCES = {entry.purpose for entry in CATALOGUE.values()} | {
    sentence for target in LMS_TARGETS.values() for sentence in (*target.steps, target.evidence) if sentence
}
LABELS = {target.label for target in LMS_TARGETS.values()}  # Brand names need no translation.


def words(code):
    return json.loads((ASSETS / "translations" / f"{code}.json").read_text("utf-8"))


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_key_and_placeholder_is_translated(code):
    english, translated = words("en"), words(code)
    assert translated.keys() - LABELS == english.keys() | SENTENCES
    for key, text in translated.items():
        assert text and placeholders(text) == placeholders(english.get(key, key)), key


def test_every_key_that_a_script_names_exists():
    scripts = "".join(path.read_text("utf-8") for path in ASSETS.glob("js/**/*.js"))
    used = set(re.findall(r'\bt\("([^"]+)"', scripts))
    assert "action.undo" in used
    assert used - words("en").keys() == set()


@pytest.mark.parametrize(
    ("choices", "group"),
    [
        ("answer_kinds", "answer"),
        ("aspects", "aspect"),
        ("aspects", "defect"),
        ("levels", "level"),
        ("model_checks", "check"),
        ("model_checks", "doubt"),
        ("model_checks", "flag"),
        ("question_types", "question_type"),
        ("strategies", "strategy"),
        ("subjects", "subject"),
    ],
)
def test_every_choice_has_a_name(choices, group):
    assert {f"{group}.{each}" for each in CHOICES[choices]} - (words("en") | names("en")).keys() == set()
