"""Exams and spreadsheets as teachers type them."""

import io

import docx
import pytest
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import RGBColor

from format_samples import choice, saved, shown
from mcq_studio.errors import StudioError
from mcq_studio.formats import read_questions

WANTED = [
    choice("Which is a gas?", ("Iron", "Argon", "Salt"), (1,)),
    choice("Which is a metal?", ("Neon", "Wood", "Zinc"), (2,)),
]
EXAM = "1. Which is a gas?\na) Iron\nb) Argon\nc) Salt\n\n2. Which is a metal?\na) Neon\nb) Wood\nc) Zinc\n"
STARRED = EXAM.replace("b) Ar", "*b) Ar").replace("c) Z", "*c) Z")


def keyed(before="", after=""):
    return EXAM.replace("Argon", f"{before}Argon{after}").replace("Zinc", f"{before}Zinc{after}")


def answered(first, second):
    return EXAM.replace("Salt\n", f"Salt\n{first}\n") + second


def read(folder, text, name="exam.txt"):
    return read_questions(saved(folder, name, text))


TYPED = {
    "star-before-letter": STARRED,
    "star-before-text": keyed(before="*"),
    "star-after": keyed(after=" *"),
    "markdown-bold": keyed("**", "**"),
    "tick": keyed(after=" ✓"),
    "remark": keyed(after=" (correct)"),
    "answer-letter": answered("Answer: B", "ans. c"),
    "answer-text": answered("Correct answer: argon", "ANSWER: C) Zinc"),
    "answer-after-gap": answered("\n**Answer:** b", "\nAnswer - (c)"),
    "other-languages": answered("Respuesta correcta: b", "Odpowiedź: C"),
    "key-at-end": EXAM + "\nAnswer key\n1. B\n2. c) Zinc\n",
    "key-on-one-line": EXAM + "\nAnswers: 1-B, 2-C\n",
    "title": "Chemistry test\nName: ______\n\n" + STARRED,
    "numbered-instructions": "1. Use a pen.\n2. No phones.\n\n" + STARRED,
    "no-gaps": STARRED.replace("\n\n", "\n"),
    "double-spaced": STARRED.replace("\n", "\n\n"),
    "no-numbers": STARRED.replace("1. ", "").replace("2. ", ""),
    "question-word": STARRED.replace("1. ", "Question 1\n").replace("2. ", "Q2: "),
    "capitals": STARRED.replace("a)", "  A.").replace("b)", "B.").replace("c)", "C."),
    "brackets": STARRED.replace("a) ", "(a)").replace("b) ", "(b)").replace("c) ", "(c)"),
    "options-in-a-row": STARRED.replace("\nb", "  b").replace("\nc", "\tc").replace("\n*", "  *"),
    "stars-after-in-a-row": keyed(after=" *").replace("\nb", "   b").replace("\nc", "   c"),
    "all-in-a-row": STARRED.replace("\n", " ").replace(" 2.", "\n2."),
    "numbered-options": STARRED.replace("a)", "1)").replace("b)", "2)").replace("c)", "3)"),
    "checkboxes": keyed("[x] ").replace("a)", "-").replace("b)", "-").replace("c)", "-"),
    "persian-labels": answered("پاسخ: ب", "جواب: گزینه ج")
    .replace("1.", "۱-")
    .replace("a)", "الف)")
    .replace("b)", "ب)")
    .replace("c)", "ج)"),
    "aiken-under-a-title": "Quiz\n\n"
    + answered("ANSWER: B", "ANSWER: C").replace("1. ", "").replace("2. ", ""),
}


@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_the_usual_ways_of_typing(text, tmp_path):
    assert shown(read(tmp_path, text).questions) == shown(WANTED)


def test_long_stems_wrapped_options_and_feedback(tmp_path):
    text = (
        "7. Consider:\n1. Ice floats.\n2. Steam burns.\nWhich hold?\n"
        "a) Only the first of\nthe two\nb) char *\nc) Vitamin d. and e. g. more\n"
        "Answer: A and C\nExplanation: Both are\nwell known.\n\n"
        "8. E. coli is a virus.\nAnswer: False\n"
    )
    first, second = read(tmp_path, text).questions
    assert first.stem == "Consider:\n1. Ice floats.\n2. Steam burns.\nWhich hold?"
    assert first.keys == ("Only the first of the two", "Vitamin d. and e. g. more")
    assert (first.distractors, first.feedback) == (("char *",), "Both are well known.")
    assert (second.stem, second.keys, second.kind) == ("E. coli is a virus.", ("False",), "true-false")


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("3. Explain why.\n", "not a choice question"),
        ("3. Which?\na) x\nb) y\nAnswer: D\n", "names no option"),
        ("3. Which?\n*a) x\nb) y\nAnswer: B\n", "disagree"),
        ("3. Which?\n*a) x\nb) y\nd) z\n", "not lettered in order"),
    ],
)
def test_a_broken_question_is_reported_with_its_line(broken, cause, tmp_path):
    imported = read(tmp_path, f"{STARRED}\n{broken}\n4. Last?\n*a) yes\nb) no\n")
    assert [question.keys for question in imported.questions] == [("Argon",), ("Zinc",), ("yes",)]
    (problem,) = imported.problems
    assert problem.place == "Line 11" and cause in problem.message


def test_numbers_that_belong_to_a_stem_stay_in_it(tmp_path):
    unnumbered = TYPED["no-numbers"] + "\n5-HT is what?\n*a) Serotonin\nb) Dopamine\n"
    assert read(tmp_path, unnumbered).questions[2].stem == "5-HT is what?"
    numbered = STARRED + "\n3. Solve:\n10 - x = 3\n*a) 7\nb) 13\n"
    assert read(tmp_path, numbered).questions[2].stem == "Solve:\n10 - x = 3"


def test_a_missing_key_is_reported_and_never_guessed(tmp_path):
    imported = read(tmp_path, EXAM)
    assert [question.keys for question in imported.questions] == [(), ()]
    assert [problem.place for problem in imported.problems] == ["Line 1", "Line 6"]


def read_word(folder, document):
    stream = io.BytesIO()
    document.save(stream)
    return read(folder, stream.getvalue(), "exam.docx")


@pytest.mark.parametrize("look", ["bold", "underline", "highlight_color"])
@pytest.mark.parametrize("automatic", [False, True])
def test_word_with_the_key_standing_out(look, automatic, tmp_path):
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:numFmt w:val="{format}"/></w:lvl>'
        for level, format in enumerate(["decimal", "lowerLetter"])
    )
    numbering = document.part.numbering_part.element
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="99">{levels}</w:abstractNum>')
    )
    list_id = numbering.add_num(99).numId

    def add(label, level):
        paragraph = document.add_paragraph("" if automatic else label)
        if automatic:
            settings = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            settings.get_or_add_ilvl().val, settings.get_or_add_numId().val = level, list_id
        return paragraph

    document.add_heading("Chemistry")
    for number, question in enumerate(WANTED, 1):
        add(f"{number}.\t", 0).add_run(question.stem).bold = True
        for letter, option in zip("abc", question.options, strict=True):
            font = add(f"{letter}) ", 1).add_run(option.text).font
            if option.correct:
                setattr(font, look, WD_COLOR_INDEX.YELLOW if look == "highlight_color" else True)
    assert shown(read_word(tmp_path, document).questions) == shown(WANTED)


def test_word_formatting_that_nobody_sees_marks_no_key(tmp_path):
    document = docx.Document()
    document.add_paragraph("1. Which?")
    document.add_paragraph().add_run("a) x").font.cs_bold = True
    document.add_paragraph().add_run("b) y").font.color.rgb = RGBColor(0x22, 0x22, 0x22)
    document.add_paragraph().add_run("c) z").font.color.rgb = RGBColor(0xC0, 0, 0)
    assert read_word(tmp_path, document).questions[0].keys == ("z",)


def test_word_with_no_body_is_refused(tmp_path):
    document = docx.Document()
    document.element.remove(document.element.body)
    with pytest.raises(StudioError, match="damaged"):
        read_word(tmp_path, document)


def test_word_with_options_in_a_table_and_an_exponent(tmp_path):
    document = docx.Document()
    stem = document.add_paragraph("1. What is 10")
    stem.add_run("3").font.superscript = True
    cells = [cell for row in document.add_table(2, 2).rows for cell in row.cells]
    for cell, text in zip(cells, ["a) 30", "b) 103", "c) 300", "d) 1000"], strict=True):
        cell.paragraphs[0].add_run(text).bold = text.startswith("d")
    wanted = choice("What is 10³", ("30", "103", "300", "1000"), (3,))
    assert shown(read_word(tmp_path, document).questions) == shown([wanted])


ROWS = "Which is a gas?,Iron,Argon,Salt,{}\nWhich is a metal?,Neon,Wood,Zinc,{}\n"
SHEET = "question,A,B,C,correct\n" + ROWS.format("B", "C")
SHEETS = {
    "plain": SHEET,
    "semicolons-under-a-title": "Unit 3;;\n\n" + SHEET.replace(",", " ; ").replace("\n", "\r\n;;;\r\n"),
    "tabs": SHEET.replace(",", "\t").replace("B\n", "b\n"),
    "numbers": "Question Text,Option 1,Option 2,Option 3,Correct Answer\n" + ROWS.format(2, 3),
    "key-as-text": "stem,choice_a,choice_b,choice_c,answer\n" + ROWS.format("Argon", "zinc"),
    "run-together": "Question,OptionA,OptionB,OptionC,Key\n" + ROWS.format("Option B", "c)"),
    "spanish": "Pregunta,Opción A,Opción B,Opción C,Respuesta correcta\n" + ROWS.format("B", "C"),
    "extra-columns": "No.,question,A,B,C,D,correct\n"
    "1,Which is a gas?,Iron,Argon,Salt,,B\n2,Which is a metal?,Neon,,Wood,Zinc,D",
}


@pytest.mark.parametrize("text", SHEETS.values(), ids=SHEETS)
def test_spreadsheets_as_people_make_them(text, tmp_path):
    imported = read(tmp_path, text, "bank.csv")
    assert (shown(imported.questions), imported.problems) == (shown(WANTED), [])


def test_a_spreadsheet_of_key_and_wrong_answers(tmp_path):
    (question,) = read(
        tmp_path, "question,answer,wrong 1,wrong 2\nWhich letter?,B,A,C\n", "bank.csv"
    ).questions
    assert (question.keys, question.distractors) == (("B",), ("A", "C"))


def test_numbers_that_count_from_zero(tmp_path):
    text = "question,A,B,correct\nOne?,x,y,0\nTwo?,x,y,1\n"
    assert [question.keys for question in read(tmp_path, text, "bank.csv").questions] == [("x",), ("y",)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("question,A,B,C,correct\n1 + 1?,2,3,4,2\n", "two ways"),
        (ROWS.format("B", "C"), "no header row"),
        ("question,A,B,correct\nYes, or no?,yes,no,A\n", "more cells than the header"),
        ("question,A,B,correct\nWhich?,x,y,E\n", "names no option"),
    ],
)
def test_an_unclear_spreadsheet_names_the_cause(text, cause, tmp_path):
    with pytest.raises(StudioError, match=cause):
        read(tmp_path, text, "bank.csv")


def test_a_publishers_fields_after_the_answer_are_passed_over(tmp_path):
    text = "1. Which are gases?\na. Neon\nb. Iron\nc. Argon\nANS: A, C\tPTS: 1\tREF: p. 4\n"
    assert read_questions(saved(tmp_path, "a.txt", text)).questions[0].keys == ("Neon", "Argon")
