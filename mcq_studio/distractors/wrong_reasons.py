"""A small model's wrong answers for a key that states something."""

from mcq_studio.distractors.target import Target
from mcq_studio.engine.calls import Completion, Generation
from mcq_studio.languages import get_language
from mcq_studio.quality.answering import clipped
from mcq_studio.quality.tested_model import TestedModel

_ANSWER = r" [^\n]{5,250}\n"
_PATTERN = rf"{_ANSWER}([A-Z][a-z -]{{3,20}}:{_ANSWER}){{3}}"
_CIRCULAR = 0.7  # The share of an answer's words that come from the stem.


def reasons_request(target: Target, model: TestedModel, temperature: float, seed: int) -> Generation:
    key = clipped(target.key, 300)
    prompt = model.prompts.render("wrong-reasons", stem=clipped(target.stem), key=key)
    return Generation(prompt, _PATTERN, 4 * (10 + len(key) // 4), temperature, seed=seed)


def read_reasons(completion: Completion, target: Target) -> list[str]:
    whole_lines = f":{completion.text}".split("\n")[:-1]
    answers = (line.partition(":")[2].strip() for line in whole_lines)
    return [answer for answer in answers if _says_something_else(answer, target)]


def _says_something_else(answer: str, target: Target) -> bool:
    language = get_language(target.language)
    own, asked = (set(language.content_stems(text)) for text in (answer, target.stem))
    is_key = sorted(language.words(answer)) == sorted(language.words(target.key))
    return not is_key and len(own & asked) <= _CIRCULAR * len(own)
