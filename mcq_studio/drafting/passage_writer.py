"""A capable model writes a question and its answer on a fact, with the text around it before its eyes."""

from collections.abc import Iterator, Sequence

from mcq_studio.distractors import Course
from mcq_studio.drafting.facts import Fact
from mcq_studio.drafting.model_writer import ModelWriter
from mcq_studio.drafting.writer import Draft
from mcq_studio.templates import clipped

_PATTERN = r" [^\n]{8,450}\n\n?Answer: [^\n]{1,160}\n?"
_MOST_TOKENS = 200
_CONTEXT_SENTENCES = 2  # On each side. A whole passage costs five times the tokens.
# With no level asked for, these take turns.
_LEVELS = {"definition": ("recall", "application", "recall"), "quantity": ("recall",)}
_OTHER_LEVELS = ("understanding", "application", "understanding")


class PassageWriter(ModelWriter):
    name = "passage"
    batch_size = 16

    def merit(self, fact: Fact) -> float:
        if fact.listing:
            return 0.5
        return 1.0 if fact.kind in ("cause", "contrast") else 0.85

    def write(self, facts: Sequence[Fact], course: Course) -> Iterator[Draft]:
        requests = [
            self.generation(
                "write-question",
                _PATTERN,
                _MOST_TOKENS,
                section=clipped(fact.passage.section, 200),
                context=_context(fact, course),
                sentence=clipped(fact.statement),
                level=self._level(fact),
                language=course.language.english_name,
            )
            for fact in facts
        ]
        for fact, completion in zip(facts, self.model.engine.generate(requests), strict=True):
            stem, _, key = completion.text.partition("\nAnswer: ")
            if completion.complete:
                origin = self.origin("write-question")
                yield Draft(fact, stem.strip(), key.strip(), level=self._level(fact), origin=origin)
            else:
                self.report.rejected["ran-on"] += 1

    def _level(self, fact: Fact) -> str:
        levels = _LEVELS.get(fact.kind, _OTHER_LEVELS)
        return self.request.level or levels[fact.sentence.position % len(levels)]


def _context(fact: Fact, course: Course) -> str:
    here = fact.sentence.position
    around = course.sentences[max(0, here - _CONTEXT_SENTENCES) : here + _CONTEXT_SENTENCES + 1]
    return " ".join(clipped(each.text, 600) for each in around if each.passage is fact.passage)
