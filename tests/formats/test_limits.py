"""Files that are too large, that point outside themselves, or that are damaged."""

import contextlib
import copy
import io
import random
import re
import zipfile

import pytest
from lxml import etree

from format_samples import TRICKY, choice, saved, weighted
from mcq_studio import tables
from mcq_studio.errors import StudioError
from mcq_studio.formats import FORMATS, export_questions, limits, read_questions

MOODLE = export_questions([choice()], "moodle").content
GIFT = b"One{T}\n\nTwo{F}\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


PACKAGE = zipped({"a.xml": MOODLE, "b.xml": MOODLE, "picture.png": b"not counted as unpacked"})


@pytest.mark.parametrize(
    ("limit", "size", "name", "content"),
    [
        ("MAX_FILE_BYTES", len(MOODLE), "a.xml", MOODLE),
        ("MAX_FILE_BYTES", len(PACKAGE), "a.zip", PACKAGE),
        ("MAX_UNPACKED_BYTES", 2 * len(MOODLE), "a.zip", PACKAGE),
        ("MAX_MEMBERS", 3, "a.zip", PACKAGE),
        ("MAX_TAGS", MOODLE.count(b"<"), "a.xml", MOODLE),
        ("MAX_TAGS", 2 * MOODLE.count(b"<"), "a.zip", PACKAGE),
        ("MAX_LINES", 3, "a.gift", GIFT),
        ("MAX_QUESTIONS", 2, "a.gift", GIFT),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_at_a_limit_is_read_and_one_past_it_is_refused(
    limit, size, name, content, tmp_path, monkeypatch
):
    path = saved(tmp_path, name, content)
    monkeypatch.setattr(limits, limit, size)
    assert read_questions(path).questions
    monkeypatch.setattr(limits, limit, size - 1)
    with pytest.raises(StudioError, match="limit"):
        read_questions(path)


@pytest.mark.parametrize(("limit", "size"), [("MAX_ROWS", 2), ("MAX_COLUMNS", 4)])
def test_a_table_at_and_past_a_limit(limit, size, tmp_path, monkeypatch):
    path = saved(tmp_path, "a.csv", "question,A,B,correct,,\nOne?,x,y,A\n,,,\nTwo?,x,y,B\n")
    monkeypatch.setattr(tables, limit, size)
    assert len(read_questions(path).questions) == 2
    monkeypatch.setattr(tables, limit, size - 1)
    with pytest.raises(StudioError, match="limit"):
        read_questions(path)


def test_xml_nesting_at_and_past_the_limit(tmp_path):
    def nested(depth):
        inner = b"<a>" * (depth - 1) + b"</a>" * (depth - 1)
        return saved(tmp_path, "a.xml", MOODLE.replace(b"</quiz>", inner + b"</quiz>"))

    assert read_questions(nested(limits.MAX_NESTING)).questions
    with pytest.raises(StudioError, match="nested deeper"):
        read_questions(nested(limits.MAX_NESTING + 2))


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.json", "[" * 100_000), ("a.gift", "[html]" + "<div>" * 1000 + "Deep{T}")],
    ids=["json", "html"],
)
def test_other_deep_nesting_is_refused(name, text, tmp_path):
    with pytest.raises(StudioError, match="nested too deeply"):
        read_questions(saved(tmp_path, name, text))


def test_a_zip_that_lies_about_its_size_is_not_unpacked(tmp_path):
    bomb = zipped({"a.xml": b" " * 5_000_000})
    lying = bomb.replace((5_000_000).to_bytes(4, "little"), (100).to_bytes(4, "little"))
    with pytest.raises(StudioError, match="damaged"):
        read_questions(saved(tmp_path, "a.zip", lying))
    with pytest.raises(StudioError, match="unusual"):
        read_questions(saved(tmp_path, "a.zip", zipped({"a.xml": MOODLE}, zipfile.ZIP_BZIP2)))


def with_doctype(doctype, stem=b"plants"):
    return MOODLE.replace(b"<quiz>", doctype.encode() + b"<quiz>").replace(b"plants", stem)


@pytest.mark.parametrize(
    "declaration", ['<!ENTITY x SYSTEM "{}">', '<!ENTITY % x SYSTEM "{}">%x;', '<!ENTITY x "y">']
)
def test_entities_are_refused(declaration, tmp_path):
    secret = saved(tmp_path, "secret.txt", "<unreleased exam")
    xml = with_doctype(f"<!DOCTYPE quiz [{declaration.format(secret.as_uri())}]>")
    with pytest.raises(StudioError, match="entities of its own"):
        read_questions(saved(tmp_path, "a.xml", xml))


def test_a_named_dtd_is_not_opened(tmp_path):
    dtd = saved(tmp_path, "quiz.dtd", "<!This would stop the parser")
    assert read_questions(
        saved(tmp_path, "a.xml", with_doctype(f'<!DOCTYPE quiz SYSTEM "{dtd.as_uri()}">'))
    ).questions


def test_paths_in_a_package_reach_no_file(tmp_path):
    outside = saved(tmp_path, "outside.xml", export_questions([choice("Secret?")], "moodle").content)
    manifest = f'<manifest><resource href="{outside.as_posix()}"/><resource href="outside.xml"/></manifest>'
    path = saved(tmp_path, "a.zip", zipped({"imsmanifest.xml": manifest, "../escaped.xml": MOODLE}))
    assert [question.stem for question in read_questions(path).questions] == [choice().stem]
    assert not list(tmp_path.parent.glob("escaped.xml"))


@pytest.mark.parametrize(
    "name", ["a.gift", "a.xml", "a.zip", "a.txt", "a.csv", "a.json", "a.docx", "a.xlsx", "a"]
)
@pytest.mark.parametrize(
    "content", [b"", b"Dear all,\nsee you on Monday.", bytes(range(256))], ids=["empty", "prose", "bytes"]
)
def test_a_file_without_questions_gets_one_line_with_its_name(name, content, tmp_path):
    with pytest.raises(StudioError) as refusal:
        read_questions(saved(tmp_path, name, content))
    assert name in str(refusal.value) and "\n" not in str(refusal.value)


def mutated_tree(content, chance):
    """Damage that leaves the XML well-formed, and so gets past the parser to our code."""
    root = etree.fromstring(content)
    for _ in range(chance.randint(1, 4)):
        element, other = chance.choices(list(root.iter()), k=2)
        value = chance.choice(["", "0", "-1", "1e308", "x", "²", other.text or "", *other.values()])
        action = chance.randrange(4)
        if action == 0 and element is not root:
            element.getparent().remove(element)
        elif action == 1:
            element.append(copy.deepcopy(other))
        elif action == 2 and element.keys():
            element.set(chance.choice(element.keys()), value)
        else:
            element.text = value
    return etree.tostring(root)


def mutated(content, chance):
    """Drop, repeat, swap or overwrite a few tokens."""
    if content.startswith(b"<?xml") and chance.random() < 0.8:
        return mutated_tree(content, chance)
    tokens = re.findall(rb"\w+|[\x80-\xff]+|.", content, re.DOTALL)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(tokens))
        extra = chance.choice([b"", b"0", b"-1", b"1e999", b"\n", "²".encode(), *chance.choices(tokens, k=6)])
        tokens[start : start + chance.choice([0, 1, 1, 1, 8])] = [extra]
    return b"".join(tokens)


def mutated_file(content, chance):
    if not content.startswith(b"PK"):
        return mutated(content, chance)
    if chance.random() < 0.2:
        position = chance.randrange(len(content))
        return content[:position] + chance.randbytes(1) + content[position + 1 :]
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    name = "word/document.xml" if "word/document.xml" in files else chance.choice(list(files))
    return zipped(files | {name: mutated(files[name], chance)}, zipfile.ZIP_STORED)


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "html"])
def test_damaged_files_are_read_or_refused_but_never_crash(format, tmp_path):
    chance = random.Random(format)
    questions = [*TRICKY[:2], weighted(choice(keys=(0, 1), category="A", tags=("b",), points=2), 75, 25, -50)]
    content = export_questions(questions, format).content
    read = 0
    for _ in range(20 if format == "docx" else 200):
        with contextlib.suppress(StudioError):
            imported = read_questions(
                saved(tmp_path, f"a{FORMATS[format].suffix}", mutated_file(content, chance))
            )
            read += 1
            export_questions(
                imported.questions, chance.choice(["gift", "moodle", "qti12", "qti21", "csv", "json"])
            )
    assert read
