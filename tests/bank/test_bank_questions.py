from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bank_helpers import add, edit, make_question, rules
from mcq_studio.bank import Conflict, Filter, history
from mcq_studio.errors import StudioError
from mcq_studio.question import Evidence, Flag, Option, Origin, Question

MODEL_FLAG = Flag("unsupported-key", "The source does not say so.", by="model")


def test_every_question_comes_back_unchanged_and_in_order(bank, course):
    whole = Question(
        " Stem\r\nwith\0 <b>odd</b> ${text} ",
        (Option("a", True, "yes", 50.0), Option("a", True, weight=50.0), Option("", weight=-25.0)),
        source=Evidence("x.pdf", 3, "quote", "Intro"),
        flags=(Flag("long-key", "stale, but hers", option=0, span=(0, 1)), MODEL_FLAG),
        id="q1",
        tags=("b", "a", "b"),
        points=0.0,
        shuffle=False,
        origin=Origin("starter", "staged", seed=0),
    )
    questions = [
        whole,
        whole,
        make_question(key=None, id="q1"),
        Question("", ()),
        make_question(options="abcdefghij"),
    ]
    bank.questions.add(course, questions)
    assert bank.search.exportable() == questions


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text(), st.lists(st.text(), max_size=4), st.text())
def test_any_text_is_stored_and_searched(bank, course, stem, options, tag):
    question = make_question(stem, options, tags=(tag,))
    (question_id,) = bank.questions.add(course, [question])
    assert bank.questions.get(question_id).question == question
    assert question_id in bank.search.ids(Filter(course, text=stem))


def test_an_import_is_all_or_nothing(bank, course):
    with pytest.raises(StudioError, match="points"):
        bank.questions.add(course, [make_question(), make_question(points=float("nan"))])
    assert bank.search.count(Filter()) == 0


def test_export_leaves_out_the_rejected_and_the_binned(bank, course):
    other, old = bank.courses.ensure("Other").id, bank.courses.ensure("Old").id
    for stem, course_id in zip("abcdef", [course, other, course, course, course, old], strict=True):
        add(bank, course_id, stem)
    bank.questions.set_state([3], "rejected")
    bank.questions.set_binned([4], True)
    bank.questions.set_state([5], "accepted")
    bank.courses.set_binned(old, True)
    assert [question.stem for question in bank.search.exportable()] == ["a", "b", "e"]
    assert [question.stem for question in bank.search.exportable(course)] == ["a", "e"]


def test_a_stale_save_conflicts_and_both_versions_are_kept(bank, course):
    seen = add(bank, course)
    first = edit(bank, seen, stem="From the first tab?")
    with pytest.raises(Conflict) as conflict:
        edit(bank, seen, stem="From the second tab?")
    assert conflict.value.current == first == bank.questions.get(seen.id)
    edit(bank, first, stem="Second thoughts?")
    stems = [version.question.stem for version in bank.history.versions(seen.id)]
    assert stems == ["Second thoughts?", "From the second tab?", "From the first tab?", seen.question.stem]


def test_a_save_sent_twice_is_no_conflict(bank, course):
    seen = add(bank, course)
    assert edit(bank, seen, stem="New?") == edit(bank, seen, stem="New?")


def test_of_racing_saves_exactly_one_wins(bank, course):
    seen = add(bank, course)
    with ThreadPoolExecutor(8) as pool:
        saves = [pool.submit(edit, bank, seen, stem=f"Thread {n}?") for n in range(8)]
    assert sorted(type(save.exception()).__name__ for save in saves) == ["Conflict"] * 7 + ["NoneType"]
    assert len(bank.history.versions(seen.id)) == 9


def test_accepting_does_not_conflict_with_an_autosave_on_its_way(bank, course):
    seen = add(bank, course)
    bank.questions.set_state([seen.id], "accepted")
    assert edit(bank, seen, stem="Late?").state == "accepted"


def test_new_wording_refreshes_rule_flags_and_voids_model_checks(bank, course):
    own = Flag("suitable", "trivia", by="teacher")
    entry = add(bank, course, flags=(MODEL_FLAG, own), checked=("unsupported-key",), difficulty=0.4)
    entry = edit(bank, entry, points=2.0)
    assert (rules(entry), entry.edited) == ({"unsupported-key", "suitable"}, False)
    entry = edit(bank, entry, options=(*entry.question.options, Option("All of the above")))
    assert (rules(entry), entry.edited) == ({"all-of-the-above", "suitable"}, True)
    assert (entry.question.checked, entry.question.difficulty) == ((), None)


def test_undo_walks_back_through_every_kind_of_action(bank, course):
    ids = bank.questions.add(course, [make_question(f"Question {n}?", spares=("Spleen",)) for n in range(3)])
    actions = {
        "accepted": lambda: bank.questions.set_state(ids[:2], "accepted"),
        "edit": lambda: edit(bank, bank.questions.get(ids[0]), stem="Zebra?"),
        "swap": lambda: bank.edits.swap_distractor(ids[1], 1, option=2),
        "tag": lambda: bank.edits.tag(ids, add=["final"]),
        "level": lambda: bank.edits.set_level(ids, "recall"),
        "restore": lambda: bank.history.restore(ids[0], 1),
        "bin": lambda: bank.questions.set_binned(ids, True),
        "move": lambda: bank.questions.move(ids, bank.courses.ensure("Other").id),
    }
    before = {}
    for name, action in actions.items():
        before[name] = bank.questions.get_many(ids)
        action()
        assert bank.questions.get_many(ids) != before[name]
    for name in reversed(actions):
        assert bank.history.undo(course).action == name
        assert bank.questions.get_many(ids) == before[name]
    assert bank.history.undo(course) is None
    assert bank.search.ids(Filter(text="zebra")) == []


@pytest.mark.parametrize(("seconds", "after_undo", "versions"), [(60, "Start", 2), (0, "Sta", 3)])
def test_a_spell_of_typing_is_one_step(bank, course, monkeypatch, seconds, after_undo, versions):
    monkeypatch.setattr(history, "TYPING_SECONDS", seconds)
    entry = edit(bank, edit(bank, add(bank, course, "Start"), stem="Sta"), stem="Stand")
    assert len(bank.history.versions(entry.id)) == versions
    assert bank.history.undo(course).entries[0].question.stem == after_undo


def test_the_bank_does_not_keep_a_version_for_every_letter(bank, course, monkeypatch):
    monkeypatch.setattr(history, "TYPING_SECONDS", 3600)
    entry = add(bank, course, "Start")
    for length in range(1, 6):
        entry = edit(bank, entry, stem="Typed"[:length])
    assert [version.question.stem for version in bank.history.versions(entry.id)] == ["Typed", "Start"]
    with pytest.raises(StudioError, match="no version 3"):
        bank.history.restore(entry.id, 3)


def test_what_was_undone_stays_in_the_history(bank, course):
    entry = edit(bank, add(bank, course), stem="Worth keeping?")
    (undone,) = bank.history.undo(course).entries
    edit(bank, undone, stem="Something else?")
    assert bank.history.restore(entry.id, entry.revision) == entry


def test_swaps_go_round_and_spare_the_key(bank, course):
    entry = add(bank, course, spares=("Spleen", "Brain"))
    swapped = bank.edits.swap_distractor(entry.id, entry.revision, option=1)
    assert swapped.question.distractors == ("Spleen", "Lung", "Kidney")
    assert swapped.question.spares == ("Brain", "Liver")
    with pytest.raises(Conflict):
        bank.edits.swap_distractor(entry.id, entry.revision, option=1)
    for option, spare, message in [(0, 0, "is a key"), (9, 0, "no such option"), (1, -1, "no such spare")]:
        with pytest.raises(StudioError, match=message):
            bank.edits.swap_distractor(entry.id, swapped.revision, option, spare)


def test_a_dismissed_flag_stays_away_and_her_own_can_be_taken_back(bank, course):
    entry = add(bank, course, options=("Heart", "Liver", "Lung", "All of the above"))
    assert rules(bank.edits.flag(entry.id, "plausible", "too easy")) == {"plausible", "all-of-the-above"}
    assert rules(edit(bank, bank.edits.dismiss(entry.id, "all-of-the-above"), points=2.0)) == {"plausible"}
    assert rules(bank.edits.dismiss(entry.id, "plausible")) == set()
    assert rules(bank.edits.flag(entry.id, "plausible")) == {"plausible"}


def test_a_fix_removes_its_flag(bank, course):
    entry = edit(bank, add(bank, course, "How many ribs are there?", ("24", "12", "36", "18")), shuffle=False)
    flag = next(flag for flag in entry.question.flags if flag.fix)
    assert flag.rule not in rules(bank.edits.fix(entry.id, entry.revision, flag.rule, flag.option))


def test_a_bulk_action_with_an_unknown_id_changes_nothing(bank, course):
    entry = add(bank, course)
    with pytest.raises(StudioError, match="no question 99"):
        bank.questions.set_state([entry.id, 99], "accepted")
    assert bank.questions.get(entry.id) == entry


def test_courses_are_found_in_any_case_and_count_their_questions(bank, course):
    add(bank, course, state="accepted")
    assert bank.courses.ensure("  ANATOMY ") == replace(bank.courses.get(course), accepted=1, drafts=0)
    with pytest.raises(StudioError, match="Its courses: Anatomy"):
        bank.courses.named("Botany")
    with pytest.raises(StudioError, match="already a course"):
        bank.courses.rename(bank.courses.ensure("Botany").id, "anatomy")
