"""What readers and writers take and give."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mcq_studio.errors import StudioError
from mcq_studio.question import Question

# Stands for a picture, sound or formula until the import reports it. Unicode reserves it for such use.
PICTURE = "\ufdd0"


@dataclass(frozen=True)
class Problem:
    """A question that was left out, or something that a question lost on the way."""

    place: str
    message: str
    left_out: bool = True

    def __str__(self) -> str:
        return f"{self.place}: {'left out: ' if self.left_out else ''}{self.message}"


@dataclass(frozen=True)
class Found:
    """A question, and where it stands in its file."""

    place: str
    question: Question


Entry = Found | Problem


@dataclass(frozen=True)
class Imported:
    questions: list[Question]
    problems: list[Problem]


@dataclass(frozen=True)
class Exported:
    content: bytes
    count: int
    problems: list[Problem]


@dataclass(frozen=True)
class Settings:
    """A format takes those that it has a place for. The last three are for the printed exam alone."""

    title: str = ""
    instructions: str = ""
    language: str = ""
    versions: int = 1
    seed: int = 0
    answer_key: bool = True


def attempt(place: str, parse: Callable[..., Question], *arguments: Any) -> Entry:
    """Parse one question, so that a broken one costs only itself."""
    try:
        return Found(place, parse(*arguments))
    except StudioError as error:
        return Problem(place, str(error))


def other_type(name: str) -> StudioError:
    return StudioError(f"Its type is {name}; only choice and true/false questions are read.")
