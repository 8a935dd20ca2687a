"""The one entry point that the screens, the commands and Python programs call.

Imports wait until they are needed, so that converting a file pays for no model, bank or screen.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mcq_studio import formats
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.engine.catalogue import CATALOGUE, NO_MODEL
from mcq_studio.files import write_whole
from mcq_studio.paths import home_folder, models_folder
from mcq_studio.question import Evidence, Question
from mcq_studio.settings import Settings

if TYPE_CHECKING:
    from mcq_studio.bank import Bank
    from mcq_studio.desk import Desk
    from mcq_studio.doctor import Finding
    from mcq_studio.documents import Document
    from mcq_studio.engine.models import Models
    from mcq_studio.jobs import Jobs
    from mcq_studio.model_rack import ModelRack
    from mcq_studio.quality.metrics import Evaluation
    from mcq_studio.quality.self_test import Abilities
    from mcq_studio.runs import Runs
    from mcq_studio.templates import Prompts

Progress = Callable[[str, int, int], None]  # What is being done, how much of it is, and out of how much.
Cancel = threading.Event | None


class Studio:
    """A `model` is a catalogue name, a GGUF path or "none"; left empty, the one chosen in the settings."""

    def __init__(self, home: Path | str | None = None, progress: Progress | None = None) -> None:
        self.home = Path(home) if home else home_folder()
        self.settings = Settings(self.home)
        self._progress = progress or (lambda label, done, total: None)

    def __enter__(self) -> Studio:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if "runs" in vars(self):
            self.runs.stop_all()
        if "rack" in vars(self):
            self.rack.close()
        if "bank" in vars(self):
            self.bank.close()

    @cached_property
    def bank(self) -> Bank:
        from mcq_studio.bank import Bank

        return Bank(self.home)

    @cached_property
    def desk(self) -> Desk:
        from mcq_studio.desk import Desk

        return Desk(self)

    @cached_property
    def runs(self) -> Runs:
        from mcq_studio.runs import Runs

        return Runs(self.bank, self.draft)

    @cached_property
    def models(self) -> Models:
        from mcq_studio.engine.models import Models

        return Models(models_folder())

    @cached_property
    def prompts(self) -> Prompts:
        from mcq_studio.templates import Prompts

        return Prompts(self.home / "prompts")

    @cached_property
    def rack(self) -> ModelRack:
        from mcq_studio.model_rack import ModelRack

        return ModelRack(self.models, self.prompts, self._progress)

    @staticmethod
    def read(path: Path | str, *, pages: str = "", language: str = "") -> Document:
        from mcq_studio.documents import read_document

        return read_document(path, pages=pages, language=language)

    @staticmethod
    def read_questions(path: Path | str) -> formats.Imported:
        return formats.read_questions(Path(path))

    @staticmethod
    def write_questions(
        questions: Iterable[Question], path: Path | str, format: str | None = None, **printing: Any
    ) -> formats.Exported:
        """The result lists every question that the format could not hold whole."""
        exported = formats.export_questions(questions, formats.format_for(path, format), **printing)
        write_whole(Path(path), exported.content)
        return exported

    @staticmethod
    def phrase(keywords: str, kind: str, language: str) -> str:
        from mcq_studio.phrasing import phrase

        return phrase(keywords, kind, language)

    def phrase_table(
        self, source: Path | str, out: Path | str, language: str, model: str = NO_MODEL
    ) -> list[str]:
        """With a model, it may reword what the rules wrote."""
        from mcq_studio.phrasing import phrase_table

        if model == NO_MODEL:
            return phrase_table(Path(source), Path(out), language)
        from mcq_studio.drafting.on_demand import reworded_prompt

        rewrite = partial(reworded_prompt, language=language, model=self.rack.tested(model))
        return phrase_table(Path(source), Path(out), language, rewrite)

    def draft(
        self,
        documents: Sequence[Document],
        request: DraftRequest,
        *,
        existing: Sequence[Question] = (),
        examples: Sequence[Question] = (),
        report: DraftReport | None = None,
        cancel: Cancel = None,
    ) -> Iterator[Question]:
        """Each question as it is ready. `existing` ones are not asked again; few-shot shows `examples`."""
        jobs = self._jobs(request.model, documents, request.language, cancel)
        return jobs.draft(request, report or DraftReport(), existing, examples)

    def draft_about(
        self,
        evidence: Evidence,
        documents: Sequence[Document],
        *,
        model: str = "",
        existing: Sequence[Question] = (),
        seed: int = 0,
        cancel: Cancel = None,
    ) -> Question:
        """One new question on a quote."""
        return self._jobs(model, documents, "", cancel).draft_about(evidence, existing, seed)

    def distract(
        self,
        questions: Sequence[Question],
        documents: Sequence[Document] = (),
        *,
        model: str = "",
        language: str = "",
        avoid: Sequence[str] = (),
        cancel: Cancel = None,
    ) -> list[Question]:
        """Each question filled up to four options, with spares and fresh flags."""
        return self._jobs(model, documents, language, cancel).distract(questions, avoid)

    def check(
        self,
        questions: Sequence[Question],
        documents: Sequence[Document] = (),
        *,
        model: str = "",
        language: str = "",
        notices: list[str] | None = None,
        cancel: Cancel = None,
    ) -> list[Question]:
        """Each question with its flags, categories and evidence. `notices` hears what was not checked."""
        return self._jobs(model, documents, language, cancel).check(
            questions, [] if notices is None else notices
        )

    def reword(
        self, question: Question, *, model: str = "", seed: int = 0, cancel: Cancel = None
    ) -> Question:
        from mcq_studio.drafting.on_demand import reword

        return reword(question, self.rack.tested(self._named(model), cancel), seed)

    def evaluate(
        self, questions: Sequence[Question], *, model: str, language: str = "", cancel: Cancel = None
    ) -> Evaluation:
        return self._jobs(model, (), language, cancel).evaluate(questions)

    def get_model(self, name: str, cancel: Cancel = None) -> Path:
        """Download a model and test it now, so that the first run does not wait for either."""
        path = self.models.get(name, self._progress, cancel)
        if name not in CATALOGUE or CATALOGUE[name].kind == "language":
            self.rack.tested(name, cancel).abilities("en")
        return path

    def self_test(self, model: str, language: str, again: bool = False, cancel: Cancel = None) -> Abilities:
        return self.rack.tested(model, cancel).abilities(language, again)

    def backend(self, model: str) -> str:
        """Load the model, and say what really runs it."""
        return self.rack.engine(model).facts().backend

    def doctor(self) -> list[Finding]:
        from mcq_studio.doctor import examine

        return examine(self.models, self.backend)

    def _named(self, model: str) -> str:
        """Only a model that is named is downloaded, so the default is always one that is here."""
        if model:
            return model
        chosen = self.settings.get("model")
        if chosen == NO_MODEL or (isinstance(chosen, str) and self.models.installed(chosen)):
            return chosen
        installed = [each for each in self.models.list() if each.installed and each.kind == "language"]
        return max(installed, key=lambda each: each.size).name if installed else NO_MODEL

    def _jobs(self, model: str, documents: Sequence[Document], language: str, cancel: Cancel) -> Jobs:
        from mcq_studio.jobs import Jobs

        tested = self.rack.optional(self._named(model), cancel)
        return Jobs(self.rack.finder(tested, cancel), documents, language, self._progress, cancel)
