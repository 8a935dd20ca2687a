import csv

import pytest

from mcq_studio.errors import StudioError
from mcq_studio.phrasing import phrase_table


def run(tmp_path, text):
    (tmp_path / "in.csv").write_text(text, "utf-8")
    problems = phrase_table(tmp_path / "in.csv", tmp_path / "out.csv", "en")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream)), problems


def test_every_row_and_column_is_kept(tmp_path):
    rows, problems = run(tmp_path, "id;Kind;Keywords\n1;date;Exam date\n2;colour;Hair\n3;text;Name;more\n")
    assert rows == [
        ["id", "Kind", "Keywords", "question"],
        ["1", "date", "Exam date", "Please provide the exam date."],
        ["2", "colour", "Hair", ""],
        ["3", "text", "Name", "", "more"],
    ]
    assert [problem[:19] for problem in problems] == ["Row 3: Unknown kind", "Row 4: It has more "]


def test_a_question_column_is_filled_afresh(tmp_path):
    rows, _ = run(tmp_path, "keywords,question,kind\nName,old,text\n")
    assert rows == [["keywords", "question", "kind"], ["Name", "Please provide the name.", "text"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,text\n", "columns keywords and kind"),
        ("keywords,kind\n", "no labels"),
        ("keywords,kind\nName,colour\n", "Row 2: Unknown kind"),
    ],
)
def test_nothing_is_written_when_nothing_can_be_phrased(tmp_path, text, cause):
    with pytest.raises(StudioError, match=cause):
        run(tmp_path, text)
    assert not (tmp_path / "out.csv").exists()
