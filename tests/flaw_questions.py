"""Questions written on one line: `stem | *key | distractor | distractor`."""

from mcq_studio.question import Option, Question


def question(line, language="en", **fields):
    stem, *texts = (part.strip() for part in line.split("|"))
    options = tuple(Option(text.removeprefix("*"), correct=text.startswith("*")) for text in texts)
    return Question(stem, options, language=language, **fields)
