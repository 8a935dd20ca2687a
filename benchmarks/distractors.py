"""Our distractors beside those of textbook authors, with each source, filter and ranker switched in turn.

The course is the book's section. Add --encoders for the rows that need `minilm` and `xlmr`, on a sample,
or --model M for those of a language model.
"""

import argparse
import json
import re
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from benchmarks.corpus import corpus_folder
from mcq_studio.distractors import Course, Target, choose_distractors
from mcq_studio.distractors.finder import DistractorFinder
from mcq_studio.distractors.target import FILTERS, RANKERS, SOURCES
from mcq_studio.documents import choose_passages, read_pasted
from mcq_studio.quality.flaws import find_flaws
from mcq_studio.quality.rubric import ASPECT_OF_RULE
from mcq_studio.question import GAP, Option, Question
from mcq_studio.studio import Studio

LANGUAGES = ("en", "pl")
SAMPLE_SECTIONS = 12


@dataclass(frozen=True)
class Case:
    target: Target
    course: Course
    authors: tuple[str, ...]


Method = Callable[[Target, Course], Sequence[str]]


def load_cases(code: str, sections: int | None = None) -> list[Case]:
    """The authors' questions whose key is a term or a number, from sections spread over the book."""
    folder = corpus_folder() / "questions"
    texts = json.loads((folder / f"{code}-openstax-sections.json").read_text("utf-8"))
    questions = json.loads((folder / f"{code}-openstax.json").read_text("utf-8"))
    names = list(dict.fromkeys(question["section"] for question in questions))
    cases = []
    for name in names[:: len(names) // sections if sections else 1]:
        course = Course(choose_passages([read_pasted(texts[name], name, code)]), code)
        cases += [_case(question, course) for question in questions if question["section"] == name]
    return [case for case in cases if not case.target.is_clause]


def held_out_short_cases() -> list[Case]:
    """From every other section, which no prompt or weight was tuned on: options of three words at most."""
    cases = load_cases("en")
    questions = json.loads((corpus_folder() / "questions" / "en-openstax.json").read_text("utf-8"))
    held_out = sorted({question["section"] for question in questions})[1::2]
    return [
        case
        for case in cases
        if case.course.sentences[0].passage.file in held_out
        and all(
            re.fullmatch(r"[^\d,; ]+( (?!and )[^\d,; ]+){0,2}", text)
            for text in (case.target.key, *case.authors)
        )
    ]


def _case(question: dict, course: Course) -> Case:
    options = list(question["options"])
    key = options.pop(question["correct"])
    stem = question["stem"].replace(2 * GAP, GAP)
    asked = course.grammar.content_words(f"{stem} {key}")
    evidence = max(course.sentences, key=lambda sentence: len(asked.intersection(sentence.bases)))
    return Case(Target(stem, key, course.language.code, evidence.text), course, tuple(options))


def score(cases: Sequence[Case], method: Method) -> tuple[float, float, float]:
    """How often the first is one of the authors', F1 over three, and how often three pass the flaw rules."""
    first = f1 = clean = 0.0
    for case in cases:
        words = case.course.language.words
        theirs = [words(case.course.grammar.bare(text)) for text in case.authors]
        found = method(case.target, case.course)[:3]
        ours = [words(case.course.grammar.bare(text)) for text in found]
        first += any(text in theirs for text in ours[:1])
        f1 += 2 * sum(text in theirs for text in ours) / (len(ours) + len(theirs))
        clean += len(found) == 3 and _is_clean(case.target, found)
    return first / len(cases), f1 / len(cases), clean / len(cases)


def _is_clean(target: Target, distractors: Sequence[str]) -> bool:
    options = (Option(target.key, correct=True), *map(Option, distractors))
    flags = find_flaws(Question(stem=target.stem, options=options, language=target.language))
    return not any(ASPECT_OF_RULE.get(flag.rule) in ("grammatical", "plausible") for flag in flags)


def _without_course(target: Target, _: Course, off: Set[str] = frozenset()) -> Sequence[str]:
    return choose_distractors(target, off=off)


def rule_methods() -> dict[str, Method]:
    without = {
        f"without {name}": partial(choose_distractors, off={name}) for name in SOURCES + FILTERS + RANKERS
    }
    alone = {"no course": _without_course, "  and no series": partial(_without_course, off={"series"})}
    return {"default": choose_distractors, **without, **alone}


def encoder_methods(studio: Studio) -> dict[str, Method]:
    from mcq_studio.engine.encoder import LlamaEncoder

    minilm, xlmr = (
        partial(choose_distractors, encoder=LlamaEncoder(studio.models.get(name)))
        for name in ("minilm", "xlmr")
    )
    return {
        "no encoder": choose_distractors,
        "minilm as a ranker": minilm,
        "  and embedding": partial(minilm, on={"embedding"}),
        "xlmr as a ranker": xlmr,
        "  and fill-mask": partial(xlmr, on={"fill-mask"}),
    }


def model_methods(studio: Studio, model: str, cases: Sequence[Case]) -> dict[str, Method]:
    """A model works in batches, so its answers are made beforehand."""
    finder = DistractorFinder(studio.rack.tested(model))
    bare = [replace(case.target, evidence="") for case in cases]
    alone = dict(zip((case.target for case in cases), finder.find(bare, None), strict=True))
    together = {}
    for course, own in groupby(cases, key=lambda case: case.course):
        targets = [case.target for case in own]
        together |= zip(targets, finder.find(targets, course), strict=True)
    return {
        "course alone": choose_distractors,
        "model alone": lambda target, _: alone[target],
        "model and course": lambda target, _: together[target],
    }


def print_table(cases: dict[str, list[Case]], methods: dict[str, Method]) -> None:
    print(" " * 30 + "".join(f"{f'{code}, {len(own)} questions':>24}" for code, own in cases.items()))
    print(" " * 30 + f"{'first':>8}{'F1':>8}{'clean':>8}" * len(cases))
    for name, method in methods.items():
        figures = (figure for own in cases.values() for figure in score(own, method))
        print(f"{name:30}" + "".join(f"{figure:8.1%}" for figure in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoders", action="store_true")
    parser.add_argument("--model")
    options = parser.parse_args()
    with Studio() as studio:
        if options.model:
            cases = held_out_short_cases()
            print_table({"en": cases}, model_methods(studio, options.model, cases))
        elif options.encoders:
            print_table(
                {code: load_cases(code, SAMPLE_SECTIONS) for code in LANGUAGES}, encoder_methods(studio)
            )
        else:
            print_table({code: load_cases(code) for code in LANGUAGES}, rule_methods())


if __name__ == "__main__":
    main()
