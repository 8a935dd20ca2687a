"""Choose three distractors and place the key, so that neither its length nor its position gives it away."""

import random
from collections import Counter
from collections.abc import Sequence

from mcq_studio.languages import get_language
from mcq_studio.quality.amounts import ordering_values
from mcq_studio.question import USUAL_OPTIONS, Option

_LONGEST_KEY_SHARE = 0.25
_SWAP_WITHIN = 6  # A longer distractor from further down the ranking would cost more than it saves.


class OptionSetter:
    """Remembers the questions of one run."""

    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self._positions: Counter[int] = Counter()
        self._longest_keys = 0

    def arrange(self, key: str, ranked: Sequence[str], language: str = "") -> tuple[Option, ...]:
        distractors = self._three(key, ranked)
        if values := ordering_values([key, *distractors], get_language(language)):
            texts = [text for _, text in sorted(zip(values, [key, *distractors], strict=True))]
        else:
            texts = self._chance.sample(distractors, len(distractors))
            places = self._chance.sample(range(USUAL_OPTIONS), USUAL_OPTIONS)
            texts.insert(min(places, key=self._positions.__getitem__), key)
        return tuple(Option(text, correct=text == key) for text in texts)

    def record(self, options: Sequence[Option]) -> None:
        """Count a question that is likely to be delivered."""
        position = next(at for at, option in enumerate(options) if option.correct)
        self._positions[position] += 1
        others = [option.text for option in options if not option.correct]
        self._longest_keys += _is_longest(options[position].text, others)

    def _three(self, key: str, ranked: Sequence[str]) -> list[str]:
        best = list(ranked[: USUAL_OPTIONS - 1])
        has_room = self._longest_keys + 1 <= _LONGEST_KEY_SHARE * (self._positions.total() + 1)
        if best and _is_longest(key, best) and not has_room:
            best[-1] = next((text for text in ranked[:_SWAP_WITHIN] if len(text) >= len(key)), best[-1])
        return best


def _is_longest(key: str, distractors: Sequence[str]) -> bool:
    return all(len(key) > len(text) for text in distractors)
