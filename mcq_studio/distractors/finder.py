"""Distractors for many questions at once, from whatever is at hand: the course, a model, encoders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mcq_studio.distractors.choose import choose_distractors
from mcq_studio.distractors.course import Course
from mcq_studio.distractors.filters import Sieve, filter_candidates
from mcq_studio.distractors.model_ranking import Pool, rank_with_model
from mcq_studio.distractors.model_samples import can_sample, list_request, read_list
from mcq_studio.distractors.statements import find_pivot, is_statement
from mcq_studio.distractors.target import Target
from mcq_studio.distractors.wrong_reasons import read_reasons, reasons_request
from mcq_studio.engine.calls import Encoder
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.question import USUAL_OPTIONS

_KEPT = 8
_POOL = 16

Found = dict[Target, list[str]]


@dataclass(frozen=True)
class DistractorFinder:
    model: TestedModel | None = None
    encoder: Encoder | None = None
    encoder_sources: frozenset[str] = frozenset()
    seed: int = 0
    # A search that falls short is repeated at each further temperature.
    temperatures: tuple[float, ...] = (0.0,)

    def find(
        self, targets: Sequence[Target], course: Course | None, proposals: Sequence[Sequence[str]] = ()
    ) -> list[list[str]]:
        """For each target, best first. Its `proposals` come first, and end the search if enough pass."""
        found: Found = {target: [] for target in targets}
        for target, proposed in zip(targets, proposals, strict=False):
            found[target] = self._choose(target, course, proposed) if proposed else []
        for temperature in self.temperatures if self.model else (0.0,):
            short = [target for target, texts in found.items() if len(texts) < USUAL_OPTIONS - 1]
            for target, more in self._search(short, course, temperature).items():
                found[target] = _joined(target, found[target], more, course)
        return [found[target][:_KEPT] for target in targets]

    def _search(self, targets: list[Target], course: Course | None, temperature: float) -> Found:
        model = self.model
        # Numbers are better changed by rule.
        asked = [
            each
            for each in targets
            if model and can_sample(model, each.language) and not each.key[:1].isdigit()
        ]
        found = self._by_model(asked, course, model, temperature) if model else {}
        return found | {target: self._by_rule(target, course) for target in targets if target not in found}

    def _by_model(
        self, targets: list[Target], course: Course | None, model: TestedModel, temperature: float
    ) -> Found:
        small = {target for target in targets if not model.abilities(target.language).reasons}
        statements = set(filter(is_statement, small))
        requests = [
            (reasons_request if target in statements else list_request)(target, model, temperature, self.seed)
            for target in targets
        ]
        found: Found = {}
        pools = []
        for target, completion in zip(targets, model.engine.generate(requests), strict=True):
            if target in statements:
                found[target] = filter_candidates(target, read_reasons(completion, target, course), course)
                continue
            listed = read_list(completion)
            found[target] = self._choose(target, course, listed)
            if target in small:
                pools.append(Pool(target, found[target], listed))
        ranked = rank_with_model(pools, course, model)
        return found | {pool.target: texts for pool, texts in zip(pools, ranked, strict=True)}

    def _by_rule(self, target: Target, course: Course | None) -> list[str]:
        if is_statement(target) and (pivot := find_pivot(target, course)):
            return pivot.variations(self._choose(pivot.target, course, ()))
        return self._choose(target, course, ())

    def _choose(self, target: Target, course: Course | None, proposed: Sequence[str]) -> list[str]:
        if proposed:  # Beside real proposals, a term that merely stands near the key is the odd one out.
            return choose_distractors(target, course, extra=proposed, off={"nearby"}, limit=_POOL)
        return choose_distractors(target, course, encoder=self.encoder, on=self.encoder_sources)


def _joined(target: Target, first: list[str], more: list[str], course: Course | None) -> list[str]:
    return first + Sieve(replace(target, taken=(*target.taken, *first)), course).distinct(more)
