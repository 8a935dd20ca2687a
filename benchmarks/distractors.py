"""Our distractors beside those of textbook authors, with each source, filter and ranker switched in turn.

The course is the book's section. Add --encoders for the rows that need `minilm` and `xlmr`, on a sample.
"""

import argparse
import json
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import partial

from benchmarks.corpus import corpus_folder
from mcq_studio.distractors import Course, Target, choose_distractors
from mcq_studio.distractors.target import ENCODER_SOURCES, FILTERS, RANKERS, SOURCES
from mcq_studio.documents import choose_passages, read_pasted
from mcq_studio.engine.calls import Span
from mcq_studio.quality.flaws import find_flaws
from mcq_studio.quality.rubric import ASPECT_OF_RULE
from mcq_studio.question import GAP, Option, Question

LANGUAGES = ("en", "pl")
SAMPLE_SECTIONS = 12


@dataclass(frozen=True)
class Case:
    target: Target
    course: Course
    authors: tuple[str, ...]


Method = Callable[[Target, Course], Sequence[str]]


class BothEncoders:
    """One model has the better vectors, and only the other can fill a mask."""

    def __init__(self) -> None:
        from mcq_studio.engine.encoder import LlamaEncoder
        from mcq_studio.engine.models import Models
        from mcq_studio.paths import models_folder

        models = Models(models_folder())
        self._vectors, self._masks = (LlamaEncoder(models.get(name)) for name in ("minilm", "xlmr"))

    def encode(self, spans: Sequence[Span]):
        return self._vectors.encode(spans)

    def fill_mask(self, gap: Span, candidates: Sequence[str]) -> list[float]:
        return self._masks.fill_mask(gap, candidates)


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


def encoder_methods() -> dict[str, Method]:
    ranked = partial(choose_distractors, encoder=BothEncoders())
    sources = {f"  and {name} as a source": partial(ranked, on={name}) for name in ENCODER_SOURCES}
    return {"no encoder": choose_distractors, "encoder as a ranker": ranked, **sources}


def print_table(cases: dict[str, list[Case]], methods: dict[str, Method]) -> None:
    print(" " * 30 + "".join(f"{f'{code}, {len(own)} questions':>24}" for code, own in cases.items()))
    print(" " * 30 + f"{'first':>8}{'F1':>8}{'clean':>8}" * len(cases))
    for name, method in methods.items():
        figures = (figure for own in cases.values() for figure in score(own, method))
        print(f"{name:30}" + "".join(f"{figure:8.1%}" for figure in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoders", action="store_true")
    if parser.parse_args().encoders:
        print_table({code: load_cases(code, SAMPLE_SECTIONS) for code in LANGUAGES}, encoder_methods())
    else:
        print_table({code: load_cases(code) for code in LANGUAGES}, rule_methods())


if __name__ == "__main__":
    main()
