"""What a question is. Frozen data: change it with `dataclasses.replace`."""

from dataclasses import dataclass
from typing import Literal

GAP = "____"
USUAL_OPTIONS = 4
MAX_OPTIONS = 8
LEVELS = ("recall", "understanding", "application")
RUBRIC_ASPECTS = ("answerable", "complete", "grammatical", "suitable", "plausible", "right-key")

Kind = Literal["choice", "gap-fill", "true-false"]


@dataclass(frozen=True)
class Option:
    text: str
    correct: bool = False
    feedback: str = ""
    weight: float | None = None  # Percent of the points; None means "share them among the keys".


@dataclass(frozen=True)
class Evidence:
    """Where the answer comes from. `quote` stands word for word in the text of that page."""

    file: str = ""
    page: int | None = None
    quote: str = ""
    section: str = ""


@dataclass(frozen=True)
class Flag:
    """A possible defect. A teacher's own flags use a rubric aspect as `rule` and her note as `message`."""

    rule: str
    message: str
    by: Literal["rule", "model", "teacher"] = "rule"
    option: int | None = None  # The option that it concerns; None for the stem or the whole question.
    span: tuple[int, int] | None = None  # The characters concerned, in that option or the stem.
    fix: str = ""  # The label of a safe one-click fix, where there is one.


@dataclass(frozen=True)
class Origin:
    """How a draft was made, so that it can be made again."""

    model: str = ""
    strategy: str = ""
    writer: str = ""
    prompt: str = ""  # The template's name and a digest of its text.
    temperature: float | None = None
    top_p: float | None = None
    seed: int | None = None


@dataclass(frozen=True)
class Question:
    stem: str
    options: tuple[Option, ...]
    feedback: str = ""
    source: Evidence | None = None
    flags: tuple[Flag, ...] = ()
    id: str = ""
    name: str = ""
    category: str = ""  # The LMS category, with "/" between levels.
    tags: tuple[str, ...] = ()
    points: float = 1.0
    shuffle: bool = True
    kind: Kind = "choice"
    language: str = ""
    level: str = ""
    question_type: str = ""  # what, when, how, how many, where, who, which
    subject: str = ""
    spares: tuple[str, ...] = ()  # Further distractors, best first.
    dismissed: tuple[str, ...] = ()  # Rules that the teacher has waved away for this question.
    checked: tuple[str, ...] = ()  # Model checks that ran. Any other is "not checked", never "passed".
    difficulty: float | None = None  # One minus a model's probability of the key without the source.
    origin: Origin | None = None

    @property
    def key_indexes(self) -> tuple[int, ...]:
        return tuple(index for index, option in enumerate(self.options) if option.correct)

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(option.text for option in self.options if option.correct)

    @property
    def distractors(self) -> tuple[str, ...]:
        return tuple(option.text for option in self.options if not option.correct)

    @property
    def quote(self) -> str:
        return self.source.quote if self.source else ""

    @property
    def lacks_distractors(self) -> bool:
        return self.kind != "true-false" and len(self.options) < USUAL_OPTIONS
