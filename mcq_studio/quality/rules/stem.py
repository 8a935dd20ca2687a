"""Flaws in the wording of the stem."""

import re
from collections.abc import Iterator

from mcq_studio.quality.rules.item import GAP_MARK, Finding, Item

_CLAUSE_BREAK = re.compile(r"[,;:()\n]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_CLOSING_REMARK = re.compile(r"[.?!]\s*[(\[][^()\[\]]*[)\]][\s.]*")
_STATEMENT_WORDS = 4
_OWN_PASSAGE_WORDS = 40
_CLAUSE_REACH = 300


def gap_in_stem(item: Item) -> Iterator[Finding]:
    """A gap at the very end is an ordinary sentence to complete."""
    gap = GAP_MARK.search(item.stem)
    if not gap:
        return
    rest = item.stem[gap.end() :]
    if (_LETTER_OR_DIGIT.search(rest) or GAP_MARK.search(rest)) and not _CLOSING_REMARK.fullmatch(rest):
        is_declared = item.question.kind == "gap-fill"
        yield Finding("gap-in-stem", span=gap.span(), message="gap-hint" if is_declared else "")


def negative_stem(item: Item) -> Iterator[Finding]:
    """A negative that turns the task round. One in the scene or in a side clause only states a fact."""
    if item.question.kind == "true-false" or not item.phrases("negatives").search(item.unquoted_stem):
        return
    text = item.phrases("not_negatives").sub(lambda idiom: "~" * len(idiom[0]), item.unquoted_stem)
    for start, end in item.lead_ins:
        for negative in item.phrases("negatives").finditer(text, start, end):
            is_stressed = (
                item.question.stem[slice(*negative.span())].isupper() and not item.question.stem.isupper()
            )
            before = text[max(start, negative.start() - _CLAUSE_REACH) : negative.start()]
            after = text[negative.end() : min(end, negative.end() + _CLAUSE_REACH)]
            is_exception = item.phrases("exceptions").match(text, negative.start(), end)
            if is_stressed or is_exception or _is_in_main_clause(item, before, after):
                yield Finding("negative-stem", span=negative.span())
                return


def _is_in_main_clause(item: Item, before: str, after: str) -> bool:
    breaks = [mark.start() for mark in _CLAUSE_BREAK.finditer(before)]
    clause = before[breaks[-1] :] if breaks else before
    question_words = item.phrases("question_words")
    side_clause = _last(item.phrases("side_clauses"), clause)
    if side_clause and not question_words.search(clause, side_clause.end()):
        return False
    if item.phrases("commands").search(before + after):
        return True
    if item.phrases("relative_clauses").search(clause):
        return False
    rest_of_clause, *later_clauses = _CLAUSE_BREAK.split(after)
    asks_later = any(question_words.match(later.lstrip(" ¿")) for later in later_clauses)
    return bool(question_words.search(before + rest_of_clause)) or not asks_later


def _last(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    return next(reversed(list(pattern.finditer(text))), None)


def refers_to_text(item: Item) -> Iterator[Finding]:
    """Students do not see the source, unless the stem itself quotes it."""
    stem = item.unquoted_stem
    reference = item.phrases("text_asides").search(stem) or item.phrases("text_references").search(stem)
    if not reference:
        return
    has_own_passage = "~" * 30 in item.unquoted_stem or (
        len(item.sentences) > 2 and len(item.stem.split()) > _OWN_PASSAGE_WORDS
    )
    if not has_own_passage:
        yield Finding("refers-to-text", span=reference.span())


def unfocused_stem(item: Item) -> Iterator[Finding]:
    """Either no topic at all ("Which is true?") or a bare topic that the options go on from ("Enzymes ...")."""
    if len(item.sentences) > 1 or item.question.kind == "true-false":
        return
    words = item.language.words(item.stem)
    if item.language.supported and not item.topic_stems(item.stem):
        # "What is 'the'?" and "What is A?" are about a stop word.
        if not words or not item.word_list("exam_words").isdisjoint(words):
            yield Finding("unfocused-stem")
    elif len(words) <= _STATEMENT_WORDS and "?" not in item.stem and _options_are_predicates(item):
        yield Finding("unfocused-stem")


def _options_are_predicates(item: Item) -> bool:
    verbs = item.phrases("opening_verbs")
    starts = [verb[0] for index in item.answers if (verb := verbs.match(item.texts[index].lstrip()))]
    return bool(starts) and not verbs.search(item.stem) and not item.phrases("commands").search(item.stem)


def true_false_in_disguise(item: Item) -> Iterator[Finding]:
    request = item.phrases("truth_requests").search(item.unquoted_stem)
    statements = [index for index in item.answers if len(item.texts[index].split()) >= _STATEMENT_WORDS]
    if not request or len(statements) < 3:
        return
    # Statements that vary one sentence are answers to one question.
    stems = [item.option_stems[index] for index in statements]
    if 2 * len(set.intersection(*stems)) < min(map(len, stems)):
        yield Finding("true-false-in-disguise", span=request.span())


def padding(item: Item) -> Iterator[Finding]:
    """A sentence that shares no word with the rest, before a question that stands on its own."""
    if len(item.sentences) < 2 or len(item.lead_ins) > 1 or item.lead_ins[0] != item.sentences[-1]:
        return
    lead_in = item.stem[slice(*item.lead_ins[0])]
    if len(item.topic_stems(lead_in)) < 2 or item.phrases("back_references").search(lead_in):
        return
    needed = item.topic_stems(lead_in).union(*item.option_stems)
    scene = item.stem[: item.lead_ins[0][0]].rstrip()
    stems = item.topic_stems(scene)
    if len(stems) >= 4 and stems.isdisjoint(needed) and not any(map(str.isdigit, scene)):
        yield Finding("padding", span=(0, len(scene)))
