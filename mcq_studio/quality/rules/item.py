"""A question prepared for the rules, so that each piece of text is analysed once."""

import re
from functools import cached_property
from typing import NamedTuple

from mcq_studio.quality.option_order import catch_all, labels_in, names_options
from mcq_studio.quality.phrases import language_of, phrases, searchable, topic_stems, word_list
from mcq_studio.question import Question

Span = tuple[int, int]
MASK = "~"

# Underscores (but not those of __init__), a row of dots or dashes, or "[...]".
GAP_MARK = re.compile(
    r"(?<!_)_{3,}|(?<!\w)(?<!for )_{1,2}(?!\w)|(?<!\.)\.{4,}|(?<!…)…{2,}|(?<![-|\w])-{3,}+(?![>|])|ـ{3,}"
    r"|(?:^|(?<=[^\W\d] ))(?:\.\.\.|…)(?= [^\W\d])|[\[(<] ?(?:blank|gap|\.\.\.|…) ?[\])>]"
)
_QUOTED = re.compile(r'"[^"\n]{1,300}"|“[^“”\n]{1,300}”|„[^„”\n]{1,300}”|«[^«»\n]{1,300}»|`[^`]{1,300}`')
_OPTION_LABEL = re.compile(r"\(?[a-h][.)] +")


class Finding(NamedTuple):
    rule: str
    option: int | None = None
    span: Span | None = None
    message: str = ""  # Its name in the language file, where that is not the rule's.


class Item:
    """`stem` and `texts` are searchable, with the same offsets as the question's own."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.language = language_of(question)
        self.stem = searchable(question.stem)
        self.texts = _without_labels([searchable(option.text) for option in question.options])

    def phrases(self, name: str) -> re.Pattern[str]:
        return phrases(self.language, name)

    def word_list(self, name: str) -> frozenset[str]:
        return word_list(self.language, name)

    def whole_option(self, index: int) -> Span:
        return 0, len(self.texts[index])

    def topic_stems(self, text: str) -> set[str]:
        return topic_stems(text, self.language)

    @cached_property
    def catch_alls(self) -> list[str]:
        return [catch_all(text.strip()) for text in self.texts]

    @cached_property
    def labels(self) -> list[list[str]]:
        return [labels_in(text) for text in self.texts]

    @cached_property
    def naming_others(self) -> list[int]:
        return [
            index for index, labels in enumerate(self.labels) if labels and names_options(self.texts, index)
        ]

    @cached_property
    def answers(self) -> list[int]:
        """The options that are answers in their own right, unlike "all of the above" or "A and C"."""
        filled = (index for index, text in enumerate(self.texts) if text.strip())
        return [index for index in filled if not self.catch_alls[index] and index not in self.naming_others]

    @cached_property
    def key(self) -> int | None:
        """The one key, if it is such an answer and has rivals. Only then can anything give it away."""
        keys = self.question.key_indexes
        return keys[0] if len(keys) == 1 and keys[0] in self.answers and len(self.answers) > 1 else None

    @cached_property
    def distractors(self) -> list[int]:
        return [index for index in self.answers if not self.question.options[index].correct]

    @cached_property
    def option_stems(self) -> list[set[str]]:
        return [self.topic_stems(text) for text in self.texts]

    @cached_property
    def unquoted_stem(self) -> str:
        return without_quotes(self.stem)

    @cached_property
    def sentences(self) -> list[Span]:
        return self.language.sentence_spans(self.question.stem)

    @cached_property
    def lead_ins(self) -> list[Span]:
        """The sentences that ask, as opposed to those that set the scene."""
        if len(self.sentences) < 2:
            return self.sentences
        *_, previous, last = self.sentences
        ending = self.stem[slice(*last)]
        if len(ending.split()) <= 2 and self.phrases("question_words").search(ending):  # "Which one?"
            return [previous, last]
        return [span for span in self.sentences if self._asks(*span)] or [last]

    def _asks(self, start: int, end: int) -> bool:
        sentence = self.unquoted_stem[start:end]
        return bool(
            "?" in sentence
            or sentence.endswith(":")
            or GAP_MARK.search(sentence)
            or self.phrases("commands").search(sentence)
        )


def masked(pattern: re.Pattern[str], text: str) -> str:
    """Hide the matches from further searches, and keep everything else in its place."""
    return pattern.sub(lambda match: MASK * len(match[0]), text)


def without_quotes(text: str) -> str:
    """Quoted words are what a question is about, not how it is worded."""
    return masked(_QUOTED, text)


def _without_labels(texts: list[str]) -> list[str]:
    """Blank out a typed "a) ", "b) ", ... in front of the options."""
    labels = [_OPTION_LABEL.match(text) for text in texts]
    if not all(labels):
        return texts
    return [_OPTION_LABEL.sub(lambda label: " " * len(label[0]), text, count=1) for text in texts]
