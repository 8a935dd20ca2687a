"""flan-t5-base as an independent judge: how often it finds the key, with the source and without.

    python -m benchmarks.judge FOLDER...      folders that benchmarks.drafting wrote

It needs torch and transformers, which the studio itself does not.
"""

import json
import random
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from benchmarks.grading import source_passages
from mcq_studio.languages import get_language
from mcq_studio.question import Question
from mcq_studio.question_json import question_from_dict

MODEL = "google/flan-t5-base"
SENTENCES = 3


def best_sentences(passage: str, question: Question) -> str:
    """Those that share most words with the stem and all the options."""
    english = get_language("en")
    words = set(english.content_stems(" ".join([question.stem, *(each.text for each in question.options)])))
    sentences = [passage[start:end] for start, end in english.sentence_spans(passage)]
    sentences.sort(key=lambda text: -len(words.intersection(english.content_stems(text))))
    return " ".join(sentences[:SENTENCES])


class Judge:
    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self._model = AutoModelForSeq2SeqLM.from_pretrained(MODEL)
        self._letters = [self._tokenizer(letter).input_ids[0] for letter in "ABCD"]
        self._chance = random.Random(0)

    def finds_key(self, question: Question, source: str) -> bool:
        options = self._chance.sample(question.options, len(question.options))
        lettered = "\n".join(f"{letter}. {each.text}" for letter, each in zip("ABCD", options, strict=True))
        prompt = f"{source}\n\nQuestion: {question.stem}\n{lettered}\nAnswer with a letter:".strip()
        start = torch.tensor([[self._model.config.decoder_start_token_id]])
        with torch.no_grad():
            logits = self._model(
                **self._tokenizer(prompt, return_tensors="pt"), decoder_input_ids=start
            ).logits
        return options[int(logits[0, 0, self._letters].argmax())].correct


def main(folders: list[Path]) -> None:
    judge, found = Judge(), defaultdict(list)
    for folder in folders:
        passages = source_passages(folder)
        for origin in json.loads((folder / "origins.json").read_text("utf-8")):
            question = question_from_dict(origin["question"])
            source = best_sentences(passages[origin["number"]], question)
            found[origin["side"]].append((judge.finds_key(question, source), judge.finds_key(question, "")))
    for side, results in sorted(found.items()):
        with_source, without = map(mean, zip(*results, strict=True))
        print(f"{side}, {len(results)} questions: {with_source:.0%} with the source, {without:.0%} without")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
