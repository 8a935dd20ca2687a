"""Distractors for many questions at once, from whatever is at hand: the course, a model, encoders."""

from collections.abc import Sequence
from dataclasses import dataclass

from mcq_studio.distractors.choose import choose_distractors
from mcq_studio.distractors.course import Course
from mcq_studio.distractors.model_samples import can_sample, sample_candidates
from mcq_studio.distractors.statements import Pivot, find_pivot, is_statement
from mcq_studio.distractors.target import Target
from mcq_studio.engine.calls import Encoder
from mcq_studio.quality.tested_model import TestedModel

_KEPT = 8


@dataclass(frozen=True)
class DistractorFinder:
    model: TestedModel | None = None
    encoder: Encoder | None = None
    lists: int = 1  # Sampled for each key. More rank better and take longer.
    seed: int = 0

    def find(self, targets: Sequence[Target], course: Course | None) -> list[list[str]]:
        """For each target, best first."""
        pivots = [self.pivot(target, course) for target in targets]
        asked = [pivot.target if pivot else target for target, pivot in zip(targets, pivots, strict=True)]
        samples = self._samples(asked)
        found = []
        for target, part, pivot in zip(targets, asked, pivots, strict=True):
            ranked = self.choose(part, course, samples.get(part))
            texts = pivot.variations(ranked) if pivot else ranked
            found.append([text for text in texts if text not in target.taken][:_KEPT])
        return found

    def choose(self, target: Target, course: Course | None, proposed: Sequence[str] | None) -> list[str]:
        # Beside real proposals, a term that merely stands near the key is the odd one out.
        off = {"nearby"} if proposed else set()
        return choose_distractors(target, course, extra=proposed or (), encoder=self.encoder, off=off)

    def pivot(self, target: Target, course: Course | None) -> Pivot | None:
        is_capable = self.model and self.model.abilities(target.language).reasons
        return find_pivot(target, course) if is_statement(target) and not is_capable else None

    def _samples(self, targets: list[Target]) -> dict[Target, list[str]]:
        if self.model is None:
            return {}
        known = [target for target in targets if can_sample(self.model, target.language)]
        return dict(
            zip(known, sample_candidates(known, self.model, lists=self.lists, seed=self.seed), strict=True)
        )
