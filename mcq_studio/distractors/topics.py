"""How near two sections of a course are in topic, from the uncommon words that they share."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from mcq_studio.distractors.layout import section_of
from mcq_studio.distractors.sentences import Sentence

_SAME_TOPIC = 0.25  # The cosine of two sections of one chapter.

Section = tuple[str, str]


class Topics:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences
        self._cosine = cache(self._compared)

    def likeness(self, home: int, mentions: Sequence[int]) -> float:
        """From 0 to 1, of the section of one sentence and the nearest among those of others."""
        here = section_of(self._sentences[home])
        sections = {section_of(self._sentences[position]) for position in mentions}
        if here in sections:
            return 1.0
        return min(1.0, max((self._cosine(here, other) for other in sections), default=0.0) / _SAME_TOPIC)

    def _compared(self, one: Section, other: Section) -> float:
        ours, theirs = self._vectors[one], self._vectors[other]
        return sum(ours[word] * theirs[word] for word in ours.keys() & theirs.keys())

    @cached_property
    def _vectors(self) -> dict[Section, dict[str, float]]:
        counts: dict[Section, Counter[str]] = defaultdict(Counter)
        for sentence in self._sentences:
            counts[section_of(sentence)].update(sentence.content)
        spread = Counter(word for words in counts.values() for word in words)
        vectors = {}
        for section, words in counts.items():
            weights = {
                word: (1 + math.log(count)) * math.log((1 + len(counts)) / spread[word])
                for word, count in words.items()
            }
            length = math.hypot(*weights.values())
            vectors[section] = {word: weight / length for word, weight in weights.items()}
        return vectors
