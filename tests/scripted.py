"""An engine whose replies a test writes."""

import math
import re
from pathlib import Path

from mcq_studio.engine.calls import Completion, ModelFacts
from mcq_studio.languages import LANGUAGES
from mcq_studio.quality.self_test import Abilities
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.templates import Prompts

SMALL = Abilities("letter", 0.9, 0.3)
CAPABLE = Abilities("letter", 0.95, 0.9, ("several-keys", "unclear", "implausible-distractor"))
LOST = Abilities("letter", 0.3)
PROMPTS = Prompts(Path("no overrides"))


class ScriptedEngine:
    """`write(prompt)` gives a completion, and `weigh(prompt, continuation)` its unnormalized probability."""

    def __init__(self, write=lambda prompt: "", weigh=lambda prompt, continuation: 1.0):
        self.write, self.weigh = write, weigh
        self.generations, self.scorings = [], []

    def generate(self, requests):
        self.generations += requests
        texts = [self.write(request.prompt) for request in requests]
        return [
            Completion(text, complete=bool(re.fullmatch(request.pattern, text)))
            for request, text in zip(requests, texts, strict=True)
        ]

    def score(self, requests):
        self.scorings += requests
        return [[math.log(self.weigh(each.prompt, text)) for text in each.continuations] for each in requests]

    def count_tokens(self, texts):
        return [len(text.split()) for text in texts]

    def facts(self):
        return ModelFacts("scripted", 0, True)


def scripted_model(abilities=SMALL, **script):
    return TestedModel(
        "scripted", ScriptedEngine(**script), PROMPTS, known=dict.fromkeys(LANGUAGES, abilities)
    )


def lettered(prompt):
    """The options that a prompt shows, by the continuation that picks each."""
    return {f" {letter}": text for letter, text in re.findall(r"^([A-H])\. (.*)$", prompt.text, re.M)}


def picking(is_right, otherwise=0.01):
    """Weights for a model that picks an option where `is_right(option, prompt's text)`, and else says no."""

    def weigh(prompt, continuation):
        options = lettered(prompt)
        if not options:
            return 1.0 if continuation == " No" else otherwise
        return 1.0 if is_right(options[continuation], prompt.text) else otherwise

    return weigh


def reads_the_text(option, prompt):
    source = re.search(r"^Text: (.*)$", prompt, re.M)
    return bool(source) and option.lower() in source[1].lower()
