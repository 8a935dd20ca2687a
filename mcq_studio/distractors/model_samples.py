"""Candidates that a language model proposes."""

from collections import Counter
from collections.abc import Sequence

from mcq_studio.distractors.grammar import get_grammar
from mcq_studio.distractors.target import Target
from mcq_studio.engine.calls import Generation, Prompt
from mcq_studio.languages import get_language
from mcq_studio.quality.answering import clipped
from mcq_studio.quality.tested_model import TestedModel

_SAMPLES = 5
_LATER_TEMPERATURE = 0.8


def can_sample(model: TestedModel, code: str) -> bool:
    """A small model needs examples, and ours are in English."""
    abilities = model.abilities(code)
    return abilities.reasons or (abilities.reads and code == "en")


def sample_candidates(
    targets: Sequence[Target], model: TestedModel, *, lists: int = 1, seed: int = 0
) -> list[list[str]]:
    """For each target, best first. With several lists, what most of them name early comes first."""
    requests = [_request(target, model, turn, seed) for target in targets for turn in range(lists)]
    completions = iter(model.engine.generate(requests))
    ranked = []
    for _ in targets:
        votes: Counter[str] = Counter()
        for _ in range(lists):
            completion = next(completions)
            items = [item.strip() for item in completion.text.strip("; \n").split(";")]
            whole = items if completion.complete else items[:-1]
            votes.update(
                {item: 60 // (2 + place) for place, item in reversed(list(enumerate(whole))) if item}
            )
        ranked.append([item for item, _ in votes.most_common()])
    return ranked


def _request(target: Target, model: TestedModel, turn: int, seed: int) -> Generation:
    key = clipped(get_grammar(target.language).bare(target.key), 300)
    item = rf" [^\n;]{{1,{2 * len(key) + 40}}}"
    return Generation(
        _prompt(target, key, model),
        pattern=rf"({item};){{2,{_SAMPLES - 1}}}{item}[;\n]",
        max_tokens=_SAMPLES * (6 + len(key.encode()) // 3),
        temperature=_LATER_TEMPERATURE if turn else 0.0,
        seed=seed + turn,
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
