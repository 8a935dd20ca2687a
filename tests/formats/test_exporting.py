import csv
import io
import json
import shutil
import subprocess
import zipfile

import pytest
from lxml import etree

from format_samples import DATA, TRICKY, choice, random_questions, weighted
from mcq_studio.errors import StudioError
from mcq_studio.formats import FORMATS, LMS_TARGETS, export_questions, format_for
from mcq_studio.question import Option, Question

FOR_STUDENTS = [name for name, format in FORMATS.items() if format.for_students]
ALL_OF_THE_ABOVE = choice(texts=("Oxygen", "Argon", "All of the above"), keys=(2,))
VARIED = [
    choice(keys=(0, 1), points=2, tags=("unreviewed",), category="Plants", language="en"),
    weighted(choice(id="1 a"), 50, 100, -25),
    Question("Ice floats.", (Option("True", True, "Yes."), Option("False")), "Density.", kind="true-false"),
    Question("Ice sinks.", (Option("True", False, "No."), Option("False", True)), kind="true-false"),
    Question("Ice melts.", (Option("True", True), Option("False")), "Heat.", kind="true-false"),
    *random_questions(seed=3, count=60),
]


def text_of(questions, format):
    return export_questions(questions, format).content.decode("utf-8-sig")


def members(questions, format):
    with zipfile.ZipFile(io.BytesIO(export_questions(questions, format).content)) as archive:
        return {name: etree.fromstring(archive.read(name)) for name in archive.namelist()}


@pytest.mark.parametrize("format", FOR_STUDENTS)
@pytest.mark.parametrize(
    ("unsound", "reason"),
    [
        (choice(keys=()), "no key"),
        (choice(texts=("Neon", "Neon", "Argon")), "equal options"),
        (choice(texts=("Neon",), keys=(0,)), "fewer than two"),
        (choice(texts=("", "Neon")), "empty option"),
        (choice(stem=" "), "no stem"),
        (weighted(choice(keys=(0, 1)), 50, 25, 0), "75%"),
        (weighted(choice(), 100, 100, 0), "not marked"),
    ],
)
def test_an_unsound_question_is_listed_and_left_out(unsound, reason, format):
    exported = export_questions([choice(), unsound], format)
    (problem,) = exported.problems
    assert exported.count == 1
    assert problem.left_out and problem.place.startswith("Question 2") and reason in problem.message


@pytest.mark.parametrize("format", ["csv", "json"])
def test_working_formats_keep_unsound_questions(format):
    exported = export_questions(
        [choice(keys=()), choice(texts=("a", "a")), choice(texts=("a",), keys=(0,))], format
    )
    assert (exported.count, exported.problems) == (3, [])


def test_nothing_to_write_names_the_cause():
    with pytest.raises(StudioError, match="no key"):
        export_questions([choice(keys=())], "gift")


@pytest.mark.parametrize(
    ("format", "question", "loss"),
    [
        ("gift", choice(points=2), "points"),
        ("gift", ALL_OF_THE_ABOVE, "order"),
        ("moodle", choice(name="a<b"), "cut"),
        ("qti12", weighted(choice(), 50, 100, 0), "weights"),
        ("qti21", choice(tags=("hard",)), "tags"),
        ("aiken", choice(feedback="Why."), "feedback"),
        ("docx", choice("What is \\(x\\)?"), "TeX"),
    ],
)
def test_a_loss_is_listed_once_with_its_questions(format, question, loss):
    exported = export_questions([question, question, choice(), question], format)
    (problem,) = exported.problems
    assert (exported.count, problem.place, problem.left_out) == (4, "Questions 1-2, 4", False)
    assert loss in problem.message


def test_moodle_weights_are_ones_that_it_allows():
    three_of_five = choice(texts="abcde", keys=(0, 1, 2))
    assert text_of([three_of_five], "gift").count("~%33.33333%") == 3
    assert text_of([three_of_five], "gift").count("~%-50%") == 2
    assert "~%66.66667%" in text_of([weighted(choice(), 66.7, 100, 0)], "gift")
    assert "~%-10%" in text_of([choice(texts="abcdefghijklm", keys=(0, 1))], "gift")
    with pytest.raises(StudioError, match="45%"):
        export_questions([weighted(choice(), 45, 100, 0)], "moodle")


def test_options_that_depend_on_their_order_are_not_shuffled():
    questions = [choice(), ALL_OF_THE_ABOVE]
    assert etree.fromstring(export_questions(questions, "moodle").content).xpath(
        "//shuffleanswers/text()"
    ) == [
        "true",
        "false",
    ]
    qti21 = members(questions, "qti21").values()
    assert [value for root in qti21 for value in root.xpath("//@shuffle")] == ["true", "false"]
    for some, expected in ((questions, "false"), (questions[:1], "true")):
        (settings,) = (root for name, root in members(some, "qti12").items() if "meta" in name)
        assert settings.findtext("{*}shuffle_answers") == expected


def test_text_is_encoded_as_a_real_moodle_was_seen_to_need():
    def fields(content):
        texts = etree.fromstring(content).xpath("//questiontext/text/text() | //answer/text/text()")
        return [text.replace(' dir="rtl"', "") for text in texts]

    ours = export_questions(TRICKY, "moodle").content
    assert fields(ours) == fields((DATA / "tricky_best.xml").read_bytes())


@pytest.mark.parametrize(("stem", "rtl"), [("TCP چیست؟", True), ("What does کتاب mean here?", False)])
def test_right_to_left_text_says_so(stem, rtl):
    assert ('dir="rtl"' in text_of([choice(stem)], "moodle")) == rtl


def test_spreadsheet_cells_stay_text():
    texts = ("=1+1", "+A1", "-A1", "@SUM(A1)", "007", "1/2", "TRUE")
    _, row = csv.reader(io.StringIO(text_of([choice(texts=texts)], "csv")))
    assert row[1:-1] == [f"'{text}" for text in texts]


def test_gift_passes_gift_pegjs():
    if (
        not shutil.which("node")
        or subprocess.run(["node", "-e", "require('gift-pegjs')"], capture_output=True).returncode
    ):
        pytest.skip("needs node and `npm install --no-save gift-pegjs`, or NODE_PATH")
    script = "console.log(JSON.stringify(require('gift-pegjs').parse(require('fs').readFileSync(0, 'utf8'))))"
    questions = [*TRICKY, *VARIED]
    gift = export_questions(questions, "gift").content
    output = subprocess.run(["node", "-e", script], input=gift, capture_output=True, check=True).stdout
    parsed = [item for item in json.loads(output) if item["type"] != "Category"]
    for item, question in zip(parsed, questions, strict=True):
        if question.kind == "true-false":
            assert item["isTrue"] == question.options[0].correct
            continue
        earns = [option["isCorrect"] or (option["weight"] or 0) > 0 for option in item["choices"]]
        assert earns == [option.correct or (option.weight or 0) > 0 for option in question.options]
    assert [item["id"] for item in parsed[:40]] == [question.id for question in TRICKY]


@pytest.fixture(scope="module")
def schema(corpus):
    folder = corpus / "qti-schemas"

    class LocalCopies(etree.Resolver):
        def resolve(self, url, public_id, context):
            if url.startswith("http"):
                path = "www.w3.org/2001/xml.xsd" if url.endswith("/xml.xsd") else url.partition("://")[2]
                return self.resolve_filename(str(folder / "qti21" / path), context)

    parser = etree.XMLParser(no_network=True)
    parser.resolvers.add(LocalCopies())
    return lambda path: etree.XMLSchema(etree.parse(str(folder / path), parser))


def test_qti12_is_valid_and_its_keys_name_options(schema):
    files = members([*TRICKY, *VARIED], "qti12")
    schema("cp/imscp_v1p1.xsd").assertValid(manifest := files.pop("imsmanifest.xml"))
    assert set(manifest.xpath("//@href")) == set(files)
    quiz, _ = files.values()
    schema("qti12/domainProfile_4/ims_qtiasiv1p2.xsd").assertValid(quiz)
    for item, question in zip(quiz.iter("{*}item"), [*TRICKY, *VARIED], strict=True):
        options = [label.get("ident") for label in item.iter("{*}response_label")]
        scoring = item.findall("{*}resprocessing/{*}respcondition")[-1]
        keys = [test.text for test in scoring.iter("{*}varequal") if not test.getparent().tag.endswith("not")]
        assert len(set(options)) == len(options)
        assert scoring.findtext("{*}setvar") == "100"
        assert tuple(map(options.index, keys)) == question.key_indexes


def test_qti21_is_valid_and_its_keys_name_options(schema):
    questions = [question for question in [*TRICKY, *VARIED] if question.id != "control-characters"]
    files = members(questions, "qti21")
    schema("cp/imscp_v1p1.xsd").assertValid(manifest := files.pop("imsmanifest.xml"))
    assert set(manifest.xpath("//@href")) == set(files)
    qti21 = schema("qti21/www.imsglobal.org/xsd/imsqti_v2p1.xsd")
    qti21.assertValid(test := files.pop("test.xml"))
    assert test.xpath("//@href") == list(files)
    for item, question in zip(files.values(), questions, strict=True):
        qti21.assertValid(item)
        options = [option.get("identifier") for option in item.iter("{*}simpleChoice")]
        keys = [value.text for value in item.iterfind(".//{*}correctResponse/{*}value")]
        assert len(set(options)) == len(options)
        assert tuple(map(options.index, keys)) == question.key_indexes


def test_the_ending_or_the_name_picks_the_format():
    assert [format_for(name) for name in ("a.GIFT", "a.xml", "a.zip")] == ["gift", "moodle", "qti12"]
    assert format_for("a.zip", "qti21") == "qti21"
    with pytest.raises(StudioError, match=r"\.gift"):
        format_for("a.pdf")
    with pytest.raises(StudioError, match="qti21"):
        format_for("a.zip", "qti3")


def test_every_destination_has_a_format_and_moodle_gets_no_qti():
    assert all(target.format in FORMATS and target.steps for target in LMS_TARGETS.values())
    assert LMS_TARGETS["moodle"].format == "moodle"
