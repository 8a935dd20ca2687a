"""Put facts in the order in which to ask them: the best first, and spread over the material all along."""

import heapq
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from mcq_studio.drafting.facts import Fact
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.languages import Language, get_language
from mcq_studio.question import Question

_CHANCE = 0.15  # How much the seed may change a fact's score, so that another seed gives another exam.
_STRETCH_COST = 0.8  # What is left of a fact's score for each earlier fact from its stretch of the material.
_PASSAGE_COST = 0.9
_TERM_COST = 0.5
_NUMBER_COST = 0.1  # One number twice under a heading is mostly one fact in other words.
_NUMBER = re.compile(r"\d{2,}")
_YEAR = re.compile(r"\d{4}")
_KEYWORD_SHARE = 0.6  # Of the words of a learning objective, that a fact and its heading must hold.


def plan_facts(
    facts: Sequence[Fact],
    merit: Callable[[Fact], float],
    request: DraftRequest,
    report: DraftReport,
    existing: Iterable[Question] = (),
) -> list[Fact]:
    """With keywords, they take turns, and each fact names the keyword that it serves."""
    asked = {Language.fold(question.source.quote) for question in existing if question.source}
    chance = random.Random(request.seed)
    scores = {fact: fact.worth * merit(fact) * (1 - _CHANCE * chance.random()) for fact in facts}
    scores = {fact: score for fact, score in scores.items() if score and not _is_asked(fact, asked)}
    if not request.keywords:
        return list(_spread(scores, request.count))
    queues = []
    for keyword in request.keywords:
        relevant = {fact: score * fit for fact, score in scores.items() if (fit := _relevance(fact, keyword))}
        if not relevant:
            report.notices.append(_not_covered(keyword, facts))
        queues.append([(fact, keyword) for fact in sorted(relevant, key=lambda fact: -relevant[fact])])
    turns: dict[Fact, str] = {}
    for fact, keyword in filter(None, (entry for turn in zip_longest(*queues) for entry in turn)):
        turns.setdefault(fact, keyword)
    return [replace(fact, keyword=keyword) for fact, keyword in turns.items()]


def _is_asked(fact: Fact, quotes: set[str]) -> bool:
    if not quotes:
        return False
    return any(Language.fold(text) in quotes for text in (fact.evidence, f"{fact.previous} {fact.evidence}"))


def _spread(scores: dict[Fact, float], count: int) -> Iterator[Fact]:
    """Each choice lowers its neighbours' scores. Scores only fall, so a stale one is put back when met."""
    facts = list(scores)
    used: Counter[object] = Counter()

    def costs(at: int) -> list[tuple[object, float]]:
        fact = facts[at]
        stretch = at * max(count, 1) // len(facts)
        return [
            (stretch, _STRETCH_COST),
            ((id(fact.passage),), _PASSAGE_COST),
            (fact.term or fact, _TERM_COST),
            *(
                ((fact.passage.section, number), _NUMBER_COST)
                for number in (_YEAR.findall(fact.evidence) or _NUMBER.findall(fact.statement))[:1]
            ),
        ]

    heap = [(-score, at) for at, score in enumerate(scores.values())]
    heapq.heapify(heap)
    while heap:
        _, at = heapq.heappop(heap)
        score = scores[facts[at]]
        for place, cost in costs(at):
            score *= cost ** min(used[place], 6)  # The cap bounds how often a fact can be put back.
        if heap and score < -heap[0][0]:
            heapq.heappush(heap, (-score, at))
        else:
            used.update(place for place, _ in costs(at))
            yield facts[at]


def _relevance(fact: Fact, keyword: str) -> float:
    language = get_language(fact.passage.language)
    objective_words = language.content_stems(language.section("drafting").get("objective_words", ""))
    wanted = set(language.content_stems(keyword) or language.words(keyword))
    wanted = wanted.difference(objective_words) or wanted
    in_sentence = wanted.intersection(map(language.stem, language.words(fact.evidence)))
    in_heading = wanted.intersection(language.content_stems(fact.passage.section))
    needed = len(wanted) if len(wanted) < 3 else _KEYWORD_SHARE * len(wanted)
    if not in_sentence or len(in_sentence | in_heading) < needed:
        return 0.0
    is_subject = bool(fact.term) and wanted.issuperset(language.content_stems(fact.term))
    return len(in_sentence) / len(wanted) * (2 if is_subject else 1)


def _not_covered(keyword: str, facts: Sequence[Fact]) -> str:
    if any(_relevance(fact, keyword) for fact in facts):
        return f"No new question could be made from what the material says about “{keyword}”."
    return f"“{keyword}” is not covered: no sentence of the chosen material explains it."
