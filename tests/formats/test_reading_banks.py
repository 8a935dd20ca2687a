"""Files that Moodle, Canvas and other programs wrote, and GIFT and JSON as people type them."""

import json

import pytest

from format_samples import saved
from mcq_studio.errors import StudioError
from mcq_studio.formats import read_questions
from mcq_studio.formats.markup import from_html
from mcq_studio.formats.scoring import weights

GIFT = "$CATEGORY: $course$/top/Química\n\n"
GIFT += "::Uno::¿Qué gas es más ligero?{\n=hidrógeno\n~oxígeno\n}\n\nEl hielo flota.{T}\n"


def plain(text):
    return " ".join(text.replace("[IMG]", "").split())


def test_samples_are_read_as_moodle_reads_them(corpus):
    folder = corpus / "lms"
    for name, items in json.loads((folder / "as_moodle_reads_them.json").read_text("utf-8")).items():
        wanted = [item for item in items if item["type"] in ("multichoice", "truefalse")]
        if not wanted:
            with pytest.raises(StudioError, match="no choice or true/false"):
                read_questions(folder / name)
            continue
        imported = read_questions(folder / name)
        assert sum(problem.left_out for problem in imported.problems) == len(items) - len(wanted), name
        for question, item in zip(imported.questions, wanted, strict=True):
            assert plain(question.stem) == plain(item["stem"]), name
            assert [plain(option.text) for option in question.options] == list(map(plain, item["options"])), (
                name
            )
            assert [weight / 100 for weight in weights(question)] == pytest.approx(
                item["weights"], abs=1e-5
            ), name


@pytest.mark.parametrize(
    ("name", "keys", "left_out"),
    [
        ("choice-1.2.xml", [(3,)], 0),
        ("true-false-1.2.xml", [(1,)], 0),
        ("multiple-answer-1.2.xml", [(0, 2, 3)], 0),
        ("choice-2.1.xml", [(0,)], 0),
        ("multiple-rtl-2.2.xml", [(0, 3)], 0),
        ("canvas-quiz-1.2.xml", [(0,), (0,), (3, 4, 5)], 7),
    ],
)
def test_qti_samples(corpus, name, keys, left_out):
    imported = read_questions(corpus / "lms" / "qti" / name)
    assert [question.key_indexes for question in imported.questions] == keys
    assert sum(problem.left_out for problem in imported.problems) == left_out


def test_a_picture_is_reported_and_its_question_tagged(tmp_path):
    gift = 'Fine?{T}\n\n[html]What is <img src\\="a.png"> this?{=<img src\\="b.png"> ~A cell}'
    imported = read_questions(saved(tmp_path, "a.gift", gift))
    question = imported.questions[1]
    assert (question.stem, question.keys, question.tags) == (
        "What is this?",
        ("[picture 1]",),
        ("missing-picture",),
    )
    assert [(problem.place, problem.left_out) for problem in imported.problems] == [("Line 3", False)]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>One\n two</p>\n<p> three<br>four<br></p><p>five</p>", "One two\nthree\nfour\nfive"),
        ("H<sub>2</sub>O at 10<sup>-3</sup> or e<sup>x+1</sup>", "H₂O at 10⁻³ or e^(x+1)"),
        ("Code:<pre>if a:\n    b</pre>", "Code:\nif a:\n    b"),
        ("<ol><li>a</li><li><p>b</p></li></ol><script>c</script><!-- d -->", "1. a\n2. b"),
        ("<table><tr><td>a</td><td>b</td></tr><tr><td>1</td><td>2</td></tr></table>", "a | b\n1 | 2"),
        ('<img data-equation-content="x^2"> R&D &lt; 5', "\\(x^2\\) R&D < 5"),
        ('<span class="nolink">edited <b>in</b>&nbsp;Moodle</span>', "edited in\u00a0Moodle"),
    ],
)
def test_html_becomes_the_text_that_it_shows(markup, text):
    assert from_html(markup) == text


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.txt", GIFT, "utf-8"),
        ("a.GIFT", GIFT.replace("\n", "\r\n"), "utf-8-sig"),
        ("a.gift", GIFT.replace("\n", "\r"), "utf-16"),
        ("a.gift", GIFT, "cp1252"),
        ("a.gift", GIFT.replace("\n\n", "\n"), "utf-8"),
        ("a.gift", GIFT.replace("\n", " \n\n\t"), "utf-8"),
        ("a.gift", GIFT.replace("::Uno", "\ufeff::Uno").replace("=h", "~=h"), "utf-8"),
        ("a.gift", GIFT.replace("\n", "\xa0\n\xa0"), "utf-8"),
        ("a.gift", f"Examen de química\n\n{GIFT}", "utf-8"),
    ],
)
def test_gift_as_people_save_it(name, text, encoding, tmp_path):
    clean = read_questions(saved(tmp_path, "clean.gift", GIFT)).questions
    assert [(question.category, question.keys) for question in clean] == [
        ("Química", ("hidrógeno",)),
        ("Química", ("True",)),
    ]
    assert read_questions(saved(tmp_path, name, text, encoding)).questions == clean


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("Open{=a ~b", "do not match"),
        ("Set {1, 2}?{=a ~b}", "more than one pair"),
        ("Lower case{true}", "capitals"),
        ("Pairs{=a->1 =b->2}", "matching"),
        ("Lonely{~a}", "fewer than two"),
    ],
)
def test_a_broken_gift_question_costs_only_itself(broken, cause, tmp_path):
    imported = read_questions(saved(tmp_path, "a.gift", f"First{{T}}\n\n{broken}\n\nLast{{F}}"))
    assert [question.stem for question in imported.questions] == ["First", "Last"]
    (problem,) = imported.problems
    assert problem.place == "Line 3" and cause in problem.message


def test_json_copied_from_a_chat_is_read(tmp_path):
    fenced = '```json\n[{"stem": "Year?", "options": ["1914", "```"], "correct": 1}]\n```\n'
    assert read_questions(saved(tmp_path, "a.json", fenced)).questions[0].keys == ("```",)


def test_a_persian_decimal_is_a_number(tmp_path):
    table = "question,A,B,correct,points\nYear?,1914,1918,B,۱٫۵\n"
    assert read_questions(saved(tmp_path, "a.csv", table)).questions[0].points == 1.5


def test_an_equals_sign_in_gift_feedback_is_pointed_out(tmp_path):
    (problem,) = read_questions(saved(tmp_path, "a.gift", "x?{=2#x = 2 ~3}")).problems
    assert "\\=" in problem.message


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"correct": 2}, "names none of the 2 options"),
        ({"correct": True}, "index of an option"),
        ({"options": "ab"}, "`options` must be a list"),
        ({"stem": None}, "`stem` is missing"),
        ({"source": {"page": "4"}}, "`source.page` must be a whole number"),
        ({"points": float("nan")}, "`points` must be a number"),
        ({"weights": [100]}, "one entry for each"),
        ({"stem": "\ud83c"}, "half of a character"),
    ],
)
def test_a_wrong_json_field_is_named(fields, cause, tmp_path):
    good = {"stem": "Year?", "options": [1914, "1918"], "correct": 0, "unknown": {}}
    imported = read_questions(saved(tmp_path, "a.json", json.dumps([good, good | fields])))
    assert [question.keys for question in imported.questions] == [("1914",)]
    (problem,) = imported.problems
    assert problem.place == "Question 2" and cause in problem.message
