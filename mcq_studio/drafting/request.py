"""What the teacher asks for, and what she hears back."""

from collections import Counter
from dataclasses import dataclass, field

STRATEGIES = ("staged", "zero-shot", "few-shot")


@dataclass(frozen=True)
class DraftRequest:
    count: int = 10
    model: str = ""  # Empty means the one chosen in the settings.
    language: str = ""  # Empty means the language of each document.
    pages: str = ""  # Such as "3-9,12".
    # (file name, index into its sections); empty means all content.
    sections: tuple[tuple[str, int], ...] = ()
    topic: str = ""
    keywords: tuple[str, ...] = ()  # Terms or learning objectives; `count` is shared among them.
    level: str = ""  # Empty means a mix.
    strategy: str = "staged"
    examples: int = 3  # For few-shot: from 1 to 5.
    temperature: float | None = None  # None means the writer's own.
    top_p: float = 0.95
    seed: int = 0


@dataclass
class DraftReport:
    """Filled in while a run goes on."""

    delivered: int = 0
    rejected: Counter[str] = field(default_factory=Counter)  # Drafts thrown away, by cause.
    notices: list[str] = field(default_factory=list)  # Such as a shortfall, or a better model.
