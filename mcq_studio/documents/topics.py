"""Finding the passages on a topic, by the stems of its words."""

import math
import re
import unicodedata
from collections import Counter

from mcq_studio.documents.model import Passage
from mcq_studio.languages import get_language

_PREFIX = 6  # Stemmers miss some forms ("mitochondria", "mitochondrion"); their first letters agree.
_SHARE_OF_BEST = 0.7


def about_topic(passages: list[Passage], topic: str) -> list[Passage]:
    """The passages whose text or titles are on the topic. Commas part several topics."""
    stems = [_stems(" ".join((*each.parents, each.section, each.text)), each.language) for each in passages]
    chosen: set[int] = set()
    for one in re.split("[,;،]", topic):
        wanted = {code: _stems(one, code) for code in {passage.language for passage in passages}}
        chosen.update(_best([wanted[each.language] & has for each, has in zip(passages, stems, strict=True)]))
    return [passages[index] for index in sorted(chosen)]


def _best(matches: list[set[str]]) -> list[int]:
    """Those that match nearly as well as the best one. Rare words count for more."""
    frequency = Counter(stem for stems in matches for stem in stems)
    scores = [sum(math.log(1 + len(matches) / frequency[stem]) for stem in stems) for stems in matches]
    threshold = _SHARE_OF_BEST * max(scores, default=0)
    return [index for index, score in enumerate(scores) if score and score >= threshold]


def _stems(text: str, language: str) -> set[str]:
    unaccented = unicodedata.normalize("NFD", " ".join(get_language(language).content_stems(text)))
    return {stem[:_PREFIX] for stem in re.sub("[\u0300-\u036f]", "", unaccented).split()}
