"""Help with one question in the workbench: other words for its stem, or facts in a chosen piece of text."""

from dataclasses import replace

from mcq_studio.distractors import Course
from mcq_studio.distractors.model_samples import can_sample
from mcq_studio.distractors.sentences import Sentence, without_asides
from mcq_studio.drafting.facts import Fact, find_facts
from mcq_studio.engine.calls import Generation
from mcq_studio.errors import StudioError
from mcq_studio.languages import Language
from mcq_studio.quality.answering import clipped
from mcq_studio.quality.phrases import language_of
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.question import GAP, Evidence, Question

_ATTEMPTS = 4
_WORDS_KEPT = 0.5  # With fewer of the stem's words, the meaning has probably gone too.


def reword(question: Question, model: TestedModel, seed: int) -> Question:
    language = language_of(question)
    if not can_sample(model, language.code):
        raise StudioError(
            f"{model.name} does not write {language.english_name} well enough to reword a stem."
        )
    prompt = model.prompts.render("reword", stem=clipped(question.stem), language=language.english_name)
    pattern = r" [^\n?؟]{8,500}[?؟]" if question.stem.rstrip().endswith(("?", "؟")) else r" [^\n]{8,500}\n?"
    attempts = [
        Generation(prompt, pattern, 200, 0.8, seed=seed * _ATTEMPTS + turn) for turn in range(_ATTEMPTS)
    ]
    for completion in sorted(model.engine.generate(attempts), key=lambda each: -each.logprob):
        stem = completion.text.strip(' \n"')
        if completion.complete and _is_rewording(stem, question, language):
            return replace(question, stem=stem)
    raise StudioError("The model found no other wording that keeps the meaning. Try again, or edit the stem.")


def facts_quoted(evidence: Evidence, course: Course) -> list[Fact]:
    """The facts that the quote holds or is part of. The teacher chose it, so any sentence will do."""
    quote = Language.fold(evidence.quote)
    sentences = [
        sentence
        for sentence in course.sentences
        if evidence.page in (None, sentence.block.page)
        and ((text := Language.fold(sentence.text)) in quote or quote in text)
    ]
    known = {fact.sentence: fact for fact in find_facts(course)}
    return [known.get(each) or _plain_fact(each, course) for each in sentences]


def _plain_fact(sentence: Sentence, course: Course) -> Fact:
    terms = (mention.term for mention in course.mentions[sentence.position])
    term = max(terms, key=lambda each: each.strength, default=None)
    return Fact(sentence, without_asides(sentence.text), "other", 0.1, term=term.text if term else "")


def _is_rewording(stem: str, question: Question, language: Language) -> bool:
    old, new = (set(language.content_stems(text)) for text in (question.stem, stem))
    telling = set(language.content_stems(" ".join(question.keys))) - old
    return (
        language.words(stem) != language.words(question.stem)
        and len(old & new) >= _WORDS_KEPT * len(old)
        and not telling & new
        and (GAP in stem) == (GAP in question.stem)
    )
