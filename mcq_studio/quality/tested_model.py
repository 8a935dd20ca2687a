"""A model together with what its self-tests have shown, which is remembered beside the models."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from mcq_studio.engine.calls import Engine
from mcq_studio.errors import StudioError
from mcq_studio.files import write_whole
from mcq_studio.languages import get_language
from mcq_studio.quality.answering import Answerer
from mcq_studio.quality.self_test import Abilities, run_self_test
from mcq_studio.templates import Prompts


@dataclass(frozen=True)
class TestedModel:
    __test__ = False  # Not one of pytest's.

    name: str
    engine: Engine
    prompts: Prompts
    results: Path | None = None  # The folder of this model's self-tests.
    known: dict[str, Abilities] = field(default_factory=dict)

    def abilities(self, language: str, again: bool = False) -> Abilities:
        """A language that we have no test for gets the English result."""
        code = get_language(language).code if get_language(language).supported else "en"
        if again or code not in self.known:
            self.known[code] = (not again and self._remembered(code)) or self._test(code)
        return self.known[code]

    def answerer(self, language: str) -> Answerer:
        return Answerer(self.engine, self.prompts, self.abilities(language).method)

    def checks(self, language: str) -> tuple[str, ...]:
        abilities = self.abilities(language)
        return abilities.checks if get_language(language).supported or abilities.reasons else ()

    def _remembered(self, code: str) -> Abilities | None:
        if self.results is None:
            return None
        try:
            fields = json.loads((self.results / f"{code}.json").read_bytes())
            return Abilities(**fields | {"judgements": tuple(fields["judgements"])})
        except (OSError, ValueError, TypeError, KeyError):
            return None

    def _test(self, code: str) -> Abilities:
        abilities = run_self_test(self.engine, self.prompts, code)
        if self.results:
            with suppress(OSError, StudioError):  # A read-only folder only costs the test again.
                self.results.mkdir(parents=True, exist_ok=True)
                write_whole(self.results / f"{code}.json", json.dumps(asdict(abilities)).encode())
        return abilities
