"""Help with one question: other words for its stem, or facts in a chosen piece of text."""

from contextlib import suppress
from dataclasses import replace

from mcq_studio.distractors import Course
from mcq_studio.distractors.model_samples import can_sample
from mcq_studio.distractors.sentences import Sentence, without_asides
from mcq_studio.drafting.facts import Fact, find_facts
from mcq_studio.engine.calls import Generation
from mcq_studio.errors import StudioError
from mcq_studio.languages import Language, get_language
from mcq_studio.quality.categories import categorize
from mcq_studio.quality.phrases import language_of
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.question import GAP, Evidence, Question
from mcq_studio.templates import clipped

_ATTEMPTS = 4
_WORDS_KEPT = 0.5  # With fewer of the stem's words, the meaning has probably gone too.


class NoRewording(StudioError):
    pass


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
    raise NoRewording("The model found no other wording that keeps the meaning. Try again, or edit the stem.")


def reworded_prompt(text: str, language: str, model: TestedModel) -> str:
    """A form's prompt in a model's words, if they add no fact; else as it was."""
    stems = get_language(language).content_stems
    with suppress(NoRewording):
        new = reword(Question(text, (), language=language), model, seed=0).stem
        return new if set(stems(new)) <= set(stems(text)) else text
    return text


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
    return Fact(
        sentence, without_asides(sentence.text), "other", 0.1, term=term.text if term else "", course=course
    )


def _is_rewording(stem: str, question: Question, language: Language) -> bool:
    old, new = (set(language.content_stems(text)) for text in (question.stem, stem))
    telling = set(language.content_stems(" ".join(question.keys))) - old
    return (
        language.words(stem) != language.words(question.stem)
        and len(old & new) >= _WORDS_KEPT * len(old)
        and not telling & new
        and _asks_how(stem, question) == _asks_how(question.stem, question)
        and (GAP in stem) == (GAP in question.stem)
    )


def _asks_how(stem: str, question: Question) -> bool:
    """Whether it asks why or how. The options would not fit a stem that asks for something else."""
    return categorize(replace(question, stem=stem, question_type="")).question_type == "how"
