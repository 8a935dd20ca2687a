"""Candidates that a language model lists."""

from mcq_studio.distractors.grammar import get_grammar
from mcq_studio.distractors.target import Target
from mcq_studio.engine.calls import Completion, Generation, Prompt
from mcq_studio.languages import get_language
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.templates import clipped

_SAMPLES = 5


def can_sample(model: TestedModel, code: str) -> bool:
    """A small model needs examples, and ours are in English."""
    abilities = model.abilities(code)
    return abilities.reasons or (abilities.reads and code == "en")


def read_list(completion: Completion) -> list[str]:
    items = [item.strip() for item in completion.text.strip("; \n").split(";")]
    return list(filter(None, items if completion.complete else items[:-1]))


def list_request(target: Target, model: TestedModel, temperature: float, seed: int) -> Generation:
    key = clipped(get_grammar(target.language).bare(target.key), 300)
    item = rf" [^\n;]{{1,{2 * len(key) + 40}}}"
    return Generation(
        _prompt(target, key, model),
        pattern=rf"({item};){{2,{_SAMPLES - 1}}}{item}[;\n]",
        max_tokens=_SAMPLES * (6 + len(key.encode()) // 3),
        temperature=temperature,
        seed=seed,
        unlike=(key, *target.taken),
    )


def _prompt(target: Target, key: str, model: TestedModel) -> Prompt:
    stem = clipped(target.stem)
    if not model.abilities(target.language).reasons:
        # Shown the source, a small model lists its words.
        return model.prompts.render("wrong-terms", stem=stem, key=key)
    language = get_language(target.language).english_name
    return model.prompts.render(
        "write-distractors", stem=stem, key=key, source=clipped(target.evidence), language=language
    )
