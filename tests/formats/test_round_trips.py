from dataclasses import replace

import pytest

from format_samples import DATA, TRICKY, choice, random_questions, read_back, shown, weighted
from mcq_studio.formats import FORMATS, export_questions, read_questions, stable_id
from mcq_studio.question import Evidence, Flag, Option, Origin, Question

WHOLE = ["gift", "moodle", "qti12", "qti21", "csv", "json"]
WITH_WEIGHTS = ["gift", "moodle", "qti21", "csv", "json"]


@pytest.mark.parametrize("format", WHOLE)
def test_tricky_questions_come_back(format, tmp_path):
    held = [question for question in TRICKY if (format, question.id) != ("qti21", "control-characters")]
    back = read_back(tmp_path, TRICKY, format)
    assert shown(back) == shown(held)
    assert [question.id for question in back] == [question.id for question in held]


@pytest.mark.parametrize("name", ["tricky_best.gift", "tricky_best.xml"])
def test_files_that_a_real_moodle_read_right_are_read_right(name):
    back = read_questions(DATA / name).questions
    assert [(q.stem, q.keys, q.distractors, q.feedback) for q in back] == [
        (q.stem, q.keys, q.distractors, q.feedback) for q in TRICKY
    ]


@pytest.mark.parametrize("format", WHOLE)
def test_random_questions_come_back(format, tmp_path):
    questions = random_questions(seed=1, count=400)
    assert shown(read_back(tmp_path, questions, format)) == shown(questions)


@pytest.mark.parametrize("questions", [TRICKY, random_questions(seed=2, count=400)], ids=["tricky", "random"])
def test_aiken_gives_back_all_that_it_does_not_list(questions, tmp_path):
    left_out = {int(p.place.split()[1]) for p in export_questions(questions, "aiken").problems if p.left_out}
    held = [question for number, question in enumerate(questions, 1) if number not in left_out]
    assert len(held) >= 34
    back = read_back(tmp_path, questions, "aiken")
    assert [(q.stem, q.key_indexes, q.keys, q.distractors) for q in back] == [
        (q.stem, q.key_indexes, q.keys, q.distractors) for q in held
    ]


@pytest.mark.parametrize("format", WITH_WEIGHTS)
@pytest.mark.parametrize(
    "question",
    [
        weighted(choice(), 50, 100, -25),
        weighted(choice(keys=(0, 1)), 75, 25, -50),
        weighted(choice(keys=(0, 1)), 50, 50, 0),
        weighted(choice(keys=(0, 1)), 100, 100, 0),
    ],
    ids=["partial-credit", "unequal-keys", "no-penalty", "either-key"],
)
def test_weights_come_back(question, format, tmp_path):
    assert shown(read_back(tmp_path, [question], format)) == shown([question])


@pytest.mark.parametrize("format", WHOLE)
@pytest.mark.parametrize("key", [0, 1])
@pytest.mark.parametrize("feedback", [("", ""), ("a#", ""), ("", "b"), ("a", "b")])
def test_true_false_comes_back(format, key, feedback, tmp_path):
    options = (Option("True", key == 0, feedback[0]), Option("False", key == 1, feedback[1]))
    question = Question("Ice floats.", options, "It is less dense.", id="ice", kind="true-false")
    assert read_back(tmp_path, [question], format) == [question]


@pytest.mark.parametrize("format", ["gift", "moodle", "qti12", "csv", "json"])
def test_labels_come_back(format, tmp_path):
    questions = [
        choice(id="a]1", name="Gas: {1}", category="Biology/Plants: C3//C4\\x", tags=("unit [2]", "سخت")),
        choice(id="b"),
        choice(id="c", category="top"),
    ]
    assert read_back(tmp_path, questions, format) == questions


@pytest.mark.parametrize("format", ["moodle", "qti12", "qti21", "csv", "json"])
def test_points_and_shuffling_come_back(format, tmp_path):
    questions = [choice(id="7", points=2.5, shuffle=False), choice(id="8", keys=(0, 2), points=3)]
    assert read_back(tmp_path, questions, format) == questions


def test_json_holds_every_field(tmp_path):
    question = choice(
        source=Evidence("unit.pdf", 3, "Plants take in carbon dioxide.", "Leaves"),
        flags=(Flag("long-key", "The key is the longest.", "teacher", 1, (0, 6), "Shorten"),),
        origin=Origin("starter", "staged", temperature=0.7, seed=0),
        spares=("Neon",),
        difficulty=0.0,
        kind="gap-fill",
    )
    assert read_back(tmp_path, [question], "json") == [question]


def test_ids_are_stable_and_unique(tmp_path):
    question = choice()
    assert stable_id(question) == stable_id(replace(question, options=question.options[::-1]))
    assert stable_id(question) != stable_id(choice("Another stem?"))
    repeated = [choice(id="a"), choice(id="a"), choice(id="a-2"), choice(id="a"), choice(id="x" * 200)]
    ids = [question.id for question in read_back(tmp_path, repeated, "moodle")]
    assert ids[:4] == ["a", "a-3", "a-2", "a-4"]
    assert len(ids[4]) < 100


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "docx"])
def test_the_same_questions_give_the_same_bytes(format):
    assert export_questions(TRICKY, format).content == export_questions(TRICKY, format).content
