"""A small model's wrong answers for a key that states something."""

from mcq_studio.distractors.course import Course
from mcq_studio.distractors.grammar import get_grammar
from mcq_studio.distractors.statements import opposites
from mcq_studio.distractors.target import Target
from mcq_studio.engine.calls import Completion, Generation
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.templates import clipped

_ANSWER = r" [^\n]{5,250}\n"
_PATTERN = rf"{_ANSWER}([A-Z][a-z -]{{3,20}}:{_ANSWER}){{3}}"
_AROUND = 2  # Sentences on each side, which often hold more of the true answer.
_CIRCULAR = 0.7  # The share of an answer's words that come from the stem.


def reasons_request(target: Target, model: TestedModel, temperature: float, seed: int) -> Generation:
    key = clipped(target.key, 300)
    prompt = model.prompts.render("wrong-reasons", stem=clipped(target.stem), key=key)
    return Generation(prompt, _PATTERN, 4 * (10 + len(key) // 4), temperature, seed=seed)


def read_reasons(completion: Completion, target: Target, course: Course | None) -> list[str]:
    whole_lines = f":{completion.text}".split("\n")[:-1]
    answers = (line.partition(":")[2].strip() for line in whole_lines)
    return [answer for answer in answers if _is_surely_wrong(answer, target, course)]


def _is_surely_wrong(answer: str, target: Target, course: Course | None) -> bool:
    """It turns the key round, or says something that neither the key nor the text around it says."""
    grammar = get_grammar(target.language)
    language = grammar.language
    own, asked = (set(language.content_stems(text)) for text in (answer, target.stem))
    changed = set(language.words(answer)) ^ set(language.words(target.key))
    opposite = opposites(grammar)
    if any(opposite.get(word) in changed for word in changed) or changed & grammar.word_set("negations"):
        return True
    said = f"{target.stem} {target.key} {_around(target, course)} {' '.join(grammar.vague)}"
    return bool(own.difference(language.content_stems(said))) and len(own & asked) <= _CIRCULAR * len(own)


def _around(target: Target, course: Course | None) -> str:
    evidence = course.locate(target.evidence) if course else None
    if not (course and evidence):
        return target.evidence
    sentences = course.sentences[max(0, evidence.position - _AROUND) : evidence.position + _AROUND + 1]
    return " ".join(sentence.text for sentence in sentences)
