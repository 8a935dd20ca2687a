"""Plan, write, distract, check and deliver."""

import math
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from mcq_studio.distractors import Course
from mcq_studio.distractors.finder import DistractorFinder
from mcq_studio.documents.model import Passage
from mcq_studio.drafting.assembly import Assembler
from mcq_studio.drafting.facts import Fact, find_facts
from mcq_studio.drafting.plan import plan_facts
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.drafting.rule_writer import RuleWriter
from mcq_studio.drafting.sentence_writer import SentenceWriter
from mcq_studio.drafting.writer import Draft, Writer
from mcq_studio.errors import Cancelled
from mcq_studio.question import Question

# A round is cheaper the larger it is, but the teacher should have something to read meanwhile.
_FIRST_ROUND = 2
_ROUND_GROWTH = 5
_SPARE_SHARE = 0.15  # Of a round's drafts, against those that will fail. A further small round costs more.
_USUAL_YIELD, _YIELD_SAMPLE = 0.6, 12  # Drafts a fact, and the facts that this guess is worth.
_SMALL_ROUND = 6
_LOOK_AHEAD, _FIRST_LOOK_AHEAD = 30, 500
_PATIENCE = 60  # Facts in a row that give nothing, after which a model is taken to be of no use.


@dataclass
class Pipeline:
    request: DraftRequest
    report: DraftReport
    writers: Mapping[str, Writer] = field(default_factory=dict)  # By language. Rules write the others.
    finder: DistractorFinder = field(default_factory=DistractorFinder)
    existing: Sequence[Question] = ()
    cancel: threading.Event | None = None

    def draft(
        self, passages: Sequence[Passage], facts_in: Callable[[Course], list[Fact]] = find_facts
    ) -> Iterator[Question]:
        courses = {
            code: Course([passage for passage in passages if passage.language == code], code)
            for code in dict.fromkeys(passage.language for passage in passages)
        }
        facts = [fact for course in courses.values() for fact in facts_in(course)]
        assembler = Assembler(self.request, self.report, self.finder, courses, self.existing)
        rules: dict[str, Writer] = dict.fromkeys(courses, RuleWriter())
        writers = rules | dict(self.writers)
        plan = self._plan(facts, writers, self.report)
        yield from self._rounds(deque(plan), writers, assembler)
        uses_model = any(not isinstance(writer, RuleWriter) for writer in writers.values())
        if (
            self._missing
            and uses_model
            and self.request.strategy == "staged"
            and self.request.level in ("", "recall")
        ):
            rest = [fact for fact in facts if not assembler.has_asked(fact)]
            yield from self._rounds(deque(self._plan(rest, rules, DraftReport())), rules, assembler)
        if self._missing:
            self.report.notices.append(self._shortfall(len(facts), len(plan)))

    @property
    def _missing(self) -> int:
        return self.request.count - self.report.delivered

    def _plan(self, facts: list[Fact], writers: Mapping[str, Writer], report: DraftReport) -> list[Fact]:
        def merit(fact: Fact) -> float:
            return writers[fact.passage.language].merit(fact)

        return plan_facts(facts, merit, self.request, report, self.existing)

    def _rounds(
        self, plan: deque[Fact], writers: Mapping[str, Writer], assembler: Assembler
    ) -> Iterator[Question]:
        largest = max((writer.batch_size for writer in writers.values()), default=1)
        drafts: list[Draft] = []
        fruitless, tried, fruitful = 0, _YIELD_SAMPLE, _USUAL_YIELD * _YIELD_SAMPLE
        while self._missing and (plan or drafts) and fruitless < _PATIENCE:
            if self.cancel and self.cancel.is_set():
                raise Cancelled
            size = min(self._round_size(fruitless), largest)
            wanted = size - len({draft.fact for draft in drafts})
            if self.report.delivered:
                wanted = math.ceil(wanted * tried / fruitful)
            facts = self._take(plan, min(wanted, largest), writers)
            written = list(_written(facts, writers, assembler.courses))
            tried, fruitful = tried + len(facts), fruitful + len({draft.fact for draft in written})
            fruitless += sum(not isinstance(writers[fact.passage.language], RuleWriter) for fact in facts)
            now, drafts = _first_of_each_fact(drafts + written, size)
            for question in assembler.assemble(now):
                fruitless = 0
                self.report.delivered += 1
                yield question
                if not self._missing:
                    return
            drafts = [draft for draft in drafts if not assembler.has_asked(draft.fact)]

    def _round_size(self, fruitless: int) -> int:
        enough = math.ceil(self._missing * (1 + _SPARE_SHARE)) + 1
        if not self.report.delivered:
            return min(enough, _FIRST_ROUND + fruitless)
        return min(enough, _ROUND_GROWTH * (1 + self.report.delivered))

    def _take(self, plan: deque[Fact], count: int, writers: Mapping[str, Writer]) -> list[Fact]:
        """A small batch decodes slowly, so it takes definitions, whose stems cost no tokens."""
        ahead = list(islice(plan, max(count, _LOOK_AHEAD if self.report.delivered else _FIRST_LOOK_AHEAD)))
        if (count <= _SMALL_ROUND or not self.report.delivered) and not self.request.keywords:
            ahead.sort(
                key=lambda fact: (
                    not (fact.definition and isinstance(writers[fact.passage.language], SentenceWriter))
                )
            )
        taken = ahead[: max(0, count)]
        for fact in taken:
            plan.remove(fact)
        return taken

    def _shortfall(self, facts: int, planned: int) -> str:
        if not facts:
            reason = "the chosen material has no sentence that states a fact and can be understood alone"
        elif not planned:
            reason = "none of the material's facts is both new and fit for a question"
        else:
            reason = f"of the {planned} facts that could be asked about, the rest gave no sound question"
        return (
            f"Wrote {self.report.delivered} of {self.request.count} questions: {reason}. "
            "More pages or files would give more."
        )


def _written(
    facts: list[Fact], writers: Mapping[str, Writer], courses: Mapping[str, Course]
) -> Iterator[Draft]:
    for code, course in courses.items():
        if own := [fact for fact in facts if fact.passage.language == code]:
            yield from writers[code].write(own, course)


def _first_of_each_fact(drafts: list[Draft], size: int) -> tuple[list[Draft], list[Draft]]:
    """Up to `size` drafts on different facts, and the rest: a second choice waits for the first to fail."""
    chosen: dict[Fact, Draft] = {}
    for draft in drafts:
        if len(chosen) < size:
            chosen.setdefault(draft.fact, draft)
    return list(chosen.values()), [draft for draft in drafts if chosen.get(draft.fact) is not draft]
