"""Finding the sentences of a source that bear on a question."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from mcq_studio.documents.model import Document
from mcq_studio.languages import Language, get_language
from mcq_studio.question import Evidence, Question

_SENTENCES = 6
_LONGEST_SENTENCE = 600  # Characters. Beyond it, text without full stops is cut.
_CARRIED_OVER = 0.5  # A sentence often leaves its subject in the one before.
_CANDIDATES = 60
_ON_TOPIC = 0.3


@dataclass(frozen=True)
class Found:
    excerpt: str  # Chosen without regard to which option is marked, so that it cannot favour the key.
    mentions: tuple[float, ...] = ()  # For each option, up to 1: how closely the source ties it to the stem.
    quotes: tuple[Evidence, ...] = ()  # For each option, the sentence that does so best.
    is_off_topic: bool = False  # The source speaks of neither the stem nor any option.


class EvidenceIndex:
    def __init__(self, documents: Sequence[Document]) -> None:
        self._sentences: list[Evidence] = []
        self._stems: list[frozenset[str]] = []
        self._places: dict[str, list[int]] = defaultdict(list)
        for document in documents:
            language = get_language(document.language)
            for block in document.blocks:
                section = document.sections[block.section].title if document.sections else ""
                for start, end in language.sentence_spans(block.text):
                    for at in range(start, end, _LONGEST_SENTENCE):
                        quote = block.text[at : min(end, at + _LONGEST_SENTENCE)]
                        self._add(Evidence(document.name, block.page, quote, section), language)

    def find(self, question: Question, language: Language) -> Found:
        asked = self._weights(question.stem, language)
        options = [self._weights(option.text, language, besides=asked) for option in question.options]
        common = set.intersection(*map(set, options)) if len(options) > 1 else set()
        options = [{stem: weight for stem, weight in each.items() if stem not in common} for each in options]
        places = self._candidates([asked, *options])
        if not places or not options:
            return Found("", is_off_topic=True)
        on_topic = {place: self._share(asked, place, with_previous=True) for place in places}
        ties = [
            {place: on_topic[place] * (0.4 + self._share(option, place) ** 2) / 1.4 for place in places}
            for option in options
        ]
        best = sorted(places, key=lambda place: -max(tie[place] for tie in ties))[:_SENTENCES]
        return Found(
            excerpt=" ".join(self._sentences[place].quote for place in sorted(best)),
            mentions=tuple(max(tie.values()) for tie in ties),
            quotes=tuple(self._sentences[max(tie, key=tie.__getitem__)] for tie in ties),
            is_off_topic=all(
                self._share(part, place, with_previous=True) < _ON_TOPIC
                for part in (asked, *options)
                for place in places
            ),
        )

    def with_quote(self, question: Question, language: Language) -> Question:
        """A question that quotes nothing gets the sentence that best backs its key."""
        if question.quote or not question.keys:
            return question
        found = self.find(question, language)
        return (
            question
            if found.is_off_topic
            else replace(question, source=found.quotes[question.key_indexes[0]])
        )

    def _add(self, sentence: Evidence, language: Language) -> None:
        stems = frozenset(language.content_stems(sentence.quote))
        for stem in stems:
            self._places[stem].append(len(self._sentences))
        self._sentences.append(sentence)
        self._stems.append(stems)

    def _weights(self, text: str, language: Language, besides: Container[str] = ()) -> dict[str, float]:
        """Rare words count for more."""
        return {
            stem: math.log(1 + len(self._sentences) / (2 + len(self._places.get(stem, ()))))
            for stem in language.content_stems(text)
            if stem not in besides
        }

    def _candidates(self, parts: list[dict[str, float]]) -> list[int]:
        totals: Counter[int] = Counter()
        for weights in parts:
            for stem, weight in weights.items():
                totals.update(dict.fromkeys(self._places.get(stem, ()), round(100 * weight)))
        return [place for place, _ in totals.most_common(_CANDIDATES)]

    def _share(self, weights: dict[str, float], place: int, with_previous: bool = False) -> float:
        before = self._stems[place - 1] if with_previous and place else frozenset()
        here = self._stems[place]
        found = sum(
            weight * (1 if stem in here else _CARRIED_OVER * (stem in before))
            for stem, weight in weights.items()
        )
        return found / (sum(weights.values()) or 1)
