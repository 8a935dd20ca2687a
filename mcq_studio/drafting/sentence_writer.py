"""A small model turns one sentence into a question. Code decides whether to believe it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from mcq_studio.distractors import Course
from mcq_studio.distractors.grammar import TOKEN
from mcq_studio.distractors.model_ranking import as_answers
from mcq_studio.drafting.angles import Angle, best_angle, with_context
from mcq_studio.drafting.contrast_questions import Contrasts
from mcq_studio.drafting.definition_questions import definition_drafts
from mcq_studio.drafting.facts import Fact
from mcq_studio.drafting.gap_fills import is_technical
from mcq_studio.drafting.model_writer import ModelWriter
from mcq_studio.drafting.offers import with_topic
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.drafting.vetting import explanation_fault, gives_key_away, term_fault, wording
from mcq_studio.drafting.writer import Draft
from mcq_studio.engine.calls import Completion, Generation
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.question import GAP

_QUESTION = r" [^\n?_]{8,240}\?"
_MOST_TOKENS = 50
_CONTRAST_MERIT = 1.5
_CLOSE_KIN = 0.6
_GAP_FILL_SHARE = 0.25  # Of the questions asked for, as drafts. About two in three are delivered.
# The log-probability of a key from its stem alone, below which the stem is mostly at fault.
_UNFORESEEN = -6.0
_DEFINED = 3.0  # A definition may bring in a term that the model has never met.
_DOUBTED_SHARE = 0.2  # Beyond it, the model rather does not know the subject.


class SentenceWriter(ModelWriter):
    name = "sentence"
    temperature = 0.0

    def __init__(self, model: TestedModel, request: DraftRequest, report: DraftReport) -> None:
        super().__init__(model, request, report)
        self._contrasts = cache(Contrasts)
        self._keys_weighed = self._gap_fills = 0

    def merit(self, fact: Fact) -> float:
        if self._contrast(fact):
            return _CONTRAST_MERIT
        if fact.definition and self._definitions(fact):
            return fact.definition.confidence
        angle = best_angle(fact, fact.course, self.request.level)
        return angle.merit if angle else 0.0

    def write(self, facts: Sequence[Fact], course: Course) -> Iterator[Draft]:
        # A contrast or a definition is its own best question, and costs no tokens.
        drafts = {fact: self._contrast(fact) + self._definitions(fact) for fact in facts}
        angles = {fact: angle for fact in facts if not drafts[fact] and (angle := self._angle(fact))}
        asked = [angle for angle in angles.values() if not angle.stem]
        completions = dict(
            zip(asked, self.model.engine.generate([self._request(each) for each in asked]), strict=True)
        )
        for fact, angle in angles.items():
            completion = completions.get(angle, Completion(""))
            draft = self._draft(fact, angle, completion)
            if fault := _fault(draft, angle, course) if completion.complete else "ran-on":
                self.report.rejected[fault] += 1
            else:
                drafts[fact].append(draft)
        yield from self._without_doubtful([_placed(draft) for own in drafts.values() for draft in own])

    def _angle(self, fact: Fact) -> Angle | None:
        has_room = self._gap_fills < int(_GAP_FILL_SHARE * self.request.count)
        angle = best_angle(fact, fact.course, self.request.level, gap_fills=has_room)
        self._gap_fills += bool(angle and GAP in angle.stem)
        return angle

    def _contrast(self, fact: Fact) -> list[Draft]:
        draft = self._contrasts(fact.course).draft(fact) if self.request.level != "recall" else None
        return [replace(draft, origin=self.origin())] if draft else []

    def _definitions(self, fact: Fact) -> list[Draft]:
        if not fact.definition or not fact.definition.is_sure or self.request.level == "understanding":
            return []
        drafts = definition_drafts(fact, fact.definition, fact.course)
        # Its term is asked for, unless the course describes close siblings too.
        fit = (each for each in drafts if not each.candidates or fact.kinship >= _CLOSE_KIN)
        return [replace(each, origin=self.origin()) for each in fit if not gives_key_away(each, fact.course)]

    def _request(self, angle: Angle) -> Generation:
        pattern = _QUESTION if angle.key else rf"{_QUESTION}\nAnswer: {angle.answer_opening}[^\n]{{1,110}}\n"
        return self.generation(
            angle.prompt, pattern, _MOST_TOKENS, sentence=angle.sentence, opening=angle.opening, key=angle.key
        )

    def _draft(self, fact: Fact, angle: Angle, completion: Completion) -> Draft:
        if angle.stem:
            return Draft(
                fact,
                angle.stem,
                angle.key,
                kind="gap-fill" if GAP in angle.stem else "choice",
                origin=self.origin(),
            )
        course, origin = fact.course, self.origin(angle.prompt)
        stem, _, answer = (angle.opening + completion.text).strip().partition("\nAnswer: ")
        if angle.answer_within:
            reason = wording("lead_in", course).sub("", answer.strip())
            return Draft(fact, stem, reason[:1].upper() + reason[1:], level="understanding", origin=origin)
        key = angle.key or course.as_written_inside(course.grammar.bare(answer.rstrip(".")))
        return Draft(fact, wording("connectives", course).sub("", stem), key, origin=origin)

    def _without_doubtful(self, drafts: list[Draft]) -> list[Draft]:
        """The search for distractors goes on from the same prompt, so this costs next to nothing."""
        terms = [draft for draft in drafts if draft.level == "recall" and not draft.candidates]
        scores = self.model.engine.score([as_answers(each.target, [each.key], self.model) for each in terms])
        foresight = {
            draft.fact: score + (_DEFINED if draft.fact.definition else 0)
            for draft, (score,) in zip(terms, scores, strict=True)
        }
        self._keys_weighed += len(terms)
        allowed = 1 + int(_DOUBTED_SHARE * self._keys_weighed) - self.report.rejected["key-unforeseen"]
        worst = sorted(foresight, key=foresight.__getitem__)[: max(0, allowed)]
        doubted = [fact for fact in worst if foresight[fact] < _UNFORESEEN]
        self.report.rejected.update(["key-unforeseen"] * len(doubted))
        return [draft for draft in drafts if draft.fact not in doubted]


def _placed(draft: Draft) -> Draft:
    """A stem with no technical term, as on "the margin of the cavity", is given its heading."""
    course = draft.fact.course
    grammar, tokens = course.grammar, TOKEN.findall(draft.stem)
    mentions = course.find_mentions(tuple(map(grammar.base, tokens)), grammar.tags(tokens))
    is_placed = any(is_technical(mention.term) and not mention.term.is_generic for mention in mentions)
    return draft if is_placed else with_topic(draft, course)


def _fault(draft: Draft, angle: Angle, course: Course) -> str:
    if angle.answer_within:
        return explanation_fault(draft, angle.sentence, angle.answer_within, course)
    return term_fault(draft, with_context(draft.fact), course)
