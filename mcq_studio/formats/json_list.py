"""JSON: a list of questions with every field."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from mcq_studio.errors import StudioError
from mcq_studio.formats.model import Entry, Settings, attempt
from mcq_studio.question import Question
from mcq_studio.question_json import question_from_dict, question_to_dict

_FENCE = re.compile(r"\A\s*```\w*|```\Z")  # Left round JSON that was copied from a chat.


def review(question: Question) -> Iterable[str]:
    return ()


def write(questions: Sequence[Question], settings: Settings) -> bytes:
    data = [question_to_dict(question) for question in questions]
    return (json.dumps(data, ensure_ascii=False, indent=1) + "\n").encode()


def read(text: str) -> Iterator[Entry]:
    try:
        data = json.loads(_FENCE.sub("", text.rstrip()))
    except json.JSONDecodeError as error:
        raise StudioError(
            f"It is not valid JSON: {error.msg}, line {error.lineno}, column {error.colno}."
        ) from error
    except (RecursionError, ValueError) as error:
        raise StudioError("Its JSON is nested too deeply or has an endless number.") from error
    if isinstance(data, dict):
        data = data.get("questions", [data])
    if not isinstance(data, list):
        raise StudioError("Its JSON must be a list of questions.")
    for number, item in enumerate(data, 1):
        yield attempt(f"Question {number}", question_from_dict, item)
