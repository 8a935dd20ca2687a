"""Flaws in the wording of the stem."""

import re
from collections.abc import Iterator

from mcq_studio.quality.rules.item import GAP_MARK, MASK, Finding, Item, masked

_CLAUSE_BREAK = re.compile(r"[,;:()\n]")
_LIST_START = re.compile(r"[?:\n]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_CLOSING_REMARK = re.compile(r"[.?!]\s*[(\[][^()\[\]]*[)\]][\s.]*")
_STATEMENT_WORDS = 4
_OWN_PASSAGE_WORDS = 40
_OWN_PASSAGE_QUOTE = 30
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
    if not item.phrases("negatives").search(item.unquoted_stem):
        return
    typed, text = item.question.stem, masked(item.phrases("not_negatives"), item.unquoted_stem)
    for start, end in item.lead_ins:
        for negative in item.phrases("negatives").finditer(text, start, end):
            before = text[max(start, negative.start() - _CLAUSE_REACH) : negative.start()]
            onwards = text[negative.start() : min(end, negative.end() + _CLAUSE_REACH)]
            is_stressed = typed[slice(*negative.span())].isupper() and not typed[start:end].isupper()
            if (
                is_stressed
                or item.phrases("exceptions").match(onwards)
                or _governs_task(item, before, onwards)
            ):
                yield Finding("negative-stem", span=negative.span())
                return


def _governs_task(item: Item, before: str, onwards: str) -> bool:
    question_words, commands = item.phrases("question_words"), item.phrases("commands")
    lead, *listed = _LIST_START.split(before)
    if listed and (question_words.search(lead) or commands.search(lead)):
        return False  # It stands in one of the statements that the question asks about.
    clause = before[max((mark.start() for mark in _CLAUSE_BREAK.finditer(before)), default=0) :]
    side_clauses = list(item.phrases("side_clauses").finditer(clause))
    if side_clauses and not question_words.search(clause, side_clauses[-1].end()):
        return False
    if commands.search(before + onwards) or item.phrases("verdicts").match(onwards):
        return True
    relative = item.phrases("relative_clauses").search(clause)
    # In "Of these, which is not ...?" the only "which" asks.
    if relative and not ("?" in onwards and _only_question_word_is_in(item, before, relative[0])):
        return False
    rest, *later = _CLAUSE_BREAK.split(item.phrases("side_clauses").sub(",", onwards).rstrip(": "))
    return not later or bool(question_words.search(before + rest) or GAP_MARK.search(clause + rest))


def _only_question_word_is_in(item: Item, text: str, words: str) -> bool:
    asking = item.phrases("question_words").findall(text)
    return len(asking) == 1 and asking[0] in words


def refers_to_text(item: Item) -> Iterator[Finding]:
    """Students do not see the source, unless the stem itself quotes it."""
    stem = item.unquoted_stem
    reference = item.phrases("text_asides").search(stem) or item.phrases("text_references").search(stem)
    if not reference:
        return
    has_own_passage = MASK * _OWN_PASSAGE_QUOTE in item.unquoted_stem or (
        len(item.sentences) > 2 and len(item.stem.split()) > _OWN_PASSAGE_WORDS
    )
    if not has_own_passage:
        yield Finding("refers-to-text", span=reference.span())


def unfocused_stem(item: Item) -> Iterator[Finding]:
    """No topic at all ("Which is true?"), or a bare topic that the options go on from ("Enzymes")."""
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
    stands_alone = lead_in.endswith("?") and len(item.topic_stems(lead_in)) >= 2
    if not stands_alone or item.phrases("back_references").search(lead_in):
        return
    needed = item.topic_stems(lead_in).union(*item.option_stems)
    scene = item.stem[: item.lead_ins[0][0]].rstrip()
    stems = item.topic_stems(scene)
    if len(stems) >= 4 and stems.isdisjoint(needed) and not any(map(str.isdigit, scene)):
        yield Finding("padding", span=(0, len(scene)))
