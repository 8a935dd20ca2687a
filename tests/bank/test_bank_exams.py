from dataclasses import replace

import pytest

from bank_helpers import NOTES, add
from mcq_studio.bank import Quota
from mcq_studio.errors import StudioError
from mcq_studio.question import Evidence

ORGANS = ("heart", "lungs", "liver", "kidneys", "spleen", "brain")


def add_accepted(bank, course, organ, section="Heart", level=""):
    source = Evidence("notes.md", section=section)
    options = (organ, "bones", "skin")
    return add(
        bank, course, f"Where are the {organ}?", options, state="accepted", source=source, level=level
    ).id


def test_an_exam_keeps_its_order_and_hides_what_is_rejected(bank, course):
    a, b, c = (add_accepted(bank, course, organ) for organ in ORGANS[:3])
    exam = bank.exams.add(course, "Final", [c, a, b, a])
    bank.questions.set_state([a], "rejected")
    assert [entry.id for entry in bank.exams.entries(exam.id)] == [c, b]
    bank.history.undo(course)
    assert bank.exams.all(course) == [replace(exam, question_ids=(c, a, b))]


def test_an_exam_takes_no_question_of_another_course(bank, course):
    exam = bank.exams.add(course, "Final", [add(bank, course).id])
    with pytest.raises(StudioError, match="another course"):
        bank.exams.set_questions(exam.id, [add(bank, bank.courses.ensure("Other").id).id])
    assert bank.exams.get(exam.id) == exam


@pytest.mark.parametrize("seed", range(5))
def test_a_blueprint_serves_its_narrowest_line_first(bank, course, seed):
    ids = [add_accepted(bank, course, organ) for organ in ORGANS[:3]]
    ids.append(add_accepted(bank, course, "spleen", level="application"))
    add(bank, course, source=Evidence("notes.md", section="Lungs"))
    exam = bank.exams.add(course, "Final")
    blueprint = [Quota(3, section="Heart"), Quota(1, level="application"), Quota(2, section="Lungs")]
    assert bank.exams.fill(exam.id, blueprint, seed=seed) == [0, 0, 2]
    assert bank.exams.get(exam.id).question_ids == tuple(ids)


def test_a_blueprint_never_asks_the_same_thing_twice(bank, course):
    first, _, other = (add_accepted(bank, course, organ) for organ in ("heart", "heart", "lungs"))
    exam = bank.exams.add(course, "Final", [first])
    assert bank.exams.fill(exam.id, [Quota(2)]) == [1]
    assert bank.exams.get(exam.id).question_ids == (first, other)


def test_coverage_counts_by_title_or_else_by_page(bank, course):
    bank.documents.add(course, NOTES)
    first = add_accepted(bank, course, "heart")
    add(bank, course, source=Evidence("notes.md", page=2))
    add(bank, course, source=Evidence("notes.md", page=3), state="rejected")
    add(bank, course, source=Evidence("other.md", page=3))
    counts = [(section.title, section.accepted, section.drafts) for section in bank.coverage.of(course)]
    assert counts == [("Heart", 1, 0), ("Lungs", 0, 1), ("Liver", 0, 0)]
    assert [section.accepted + section.drafts for section in bank.coverage.of(course, [first])] == [1, 0, 0]


def test_a_document_is_kept_once_and_a_new_edition_beside_it(bank, course):
    first = bank.documents.add(course, NOTES)
    assert bank.documents.add(course, NOTES) == first
    second = bank.documents.add(course, replace(NOTES, pages=NOTES.pages[:1]))
    assert bank.documents.read(first.id) == NOTES
    assert bank.documents.read(second.id).name == second.name == "notes (2).md"
    bank.documents.set_language(first.id, "eu")
    assert bank.documents.read(first.id).language == "eu"


def test_an_original_goes_with_the_last_document_that_uses_it(bank, course, tmp_path):
    path = tmp_path / "notes.md"
    path.write_bytes(b"original")
    first, second = (bank.documents.add(n, NOTES, path) for n in (course, bank.courses.ensure("Other").id))
    kept = bank.documents.original(first.id)
    bank.documents.remove(first.id)
    assert kept.read_bytes() == b"original"
    bank.documents.remove(second.id)
    assert not kept.exists()


def test_a_file_saved_again_with_the_same_text_leaves_no_copy_behind(bank, course, tmp_path):
    path = tmp_path / "notes.md"
    for content in (b"first", b"saved again"):
        path.write_bytes(content)
        document = bank.documents.add(course, NOTES, path)
    folder = bank.documents.original(document.id).parent
    bank.documents.remove(document.id)
    assert not list(folder.iterdir())
