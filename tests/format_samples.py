"""Questions and small helpers for the tests of formats."""

import json
import random
from dataclasses import replace
from pathlib import Path

from mcq_studio.formats import FORMATS, export_questions, read_questions
from mcq_studio.question import Option, Question
from mcq_studio.question_json import question_from_dict

DATA = Path(__file__).parent / "formats" / "data"
TRICKY = [
    question_from_dict(item) for item in json.loads((DATA / "tricky_questions.json").read_text("utf-8"))
]

_PIECES = [
    *"\\~=#{}:%<>&;[]/*_$'\"`|,@+-0 \t\n",
    *(
        "\\n",
        "::",
        "//",
        "->",
        "####",
        "%50%",
        "[html]",
        "&amp;",
        "&#12;",
        "<b>",
        "</span>",
        "<br>",
        "]]>",
        "\n\n",
    ),
    *(
        "TRUE",
        "T",
        "A. ",
        "ANSWER: B",
        "$CATEGORY:",
        "1.",
        "1/2",
        "007",
        "\u00a0",
        "\u2028",
        "\x85",
        "e\u0301",
        "🌊",
    ),
    *("word", "żółć", "می\u200cشود", "۲۵٪", "\\(x^2\\)"),
]


def choice(
    stem="Which gas do plants take in?", texts=("Oxygen", "Carbon dioxide", "Argon"), keys=(1,), **fields
):
    return Question(stem, tuple(Option(text, index in keys) for index, text in enumerate(texts)), **fields)


def weighted(question, *weights):
    options = (
        replace(option, weight=weight) for option, weight in zip(question.options, weights, strict=True)
    )
    return replace(question, options=tuple(options))


def random_questions(seed, count):
    chance = random.Random(seed)

    def text():
        return "".join(chance.choices(_PIECES, k=chance.randint(1, 6)))

    def question():
        texts = list(dict.fromkeys([text() for _ in range(chance.randint(2, 7))] + ["last"]))
        keys = chance.sample(range(len(texts)), chance.choice([1, 1, 2]))
        options = (
            Option(option, index in keys, chance.choice(["", text()])) for index, option in enumerate(texts)
        )
        return Question(f"{text()}?{text()}", tuple(options), chance.choice(["", text()]))

    return [question() for _ in range(count)]


def shown(questions):
    """What a student sees, and how it is marked."""
    return [(question.stem, question.options, question.feedback) for question in questions]


def saved(folder, name, content, encoding="utf-8"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def read_back(folder, questions, format, **settings):
    content = export_questions(questions, format, **settings).content
    return read_questions(saved(folder, f"back{FORMATS[format].suffix}", content)).questions
