"""Choosing who writes in each language, and telling the teacher what she is missing."""

from collections.abc import Iterable, Sequence

from mcq_studio.distractors.model_samples import can_sample
from mcq_studio.drafting.passage_writer import PassageWriter
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.drafting.rule_writer import RuleWriter
from mcq_studio.drafting.sentence_writer import SentenceWriter
from mcq_studio.drafting.whole_writer import WholeWriter
from mcq_studio.drafting.writer import Writer
from mcq_studio.engine.catalogue import CATALOGUE, best_models
from mcq_studio.errors import StudioError
from mcq_studio.languages import get_language
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.question import Question


def choose_writers(
    languages: Iterable[str],
    model: TestedModel | None,
    request: DraftRequest,
    report: DraftReport,
    accepted: Sequence[Question] = (),
) -> dict[str, Writer]:
    writers = {code: _writer(code, model, request, report, accepted) for code in languages}
    for code, writer in writers.items():
        report.notices += _notices(code, writer, model, request)
    return writers


def _writer(
    code: str,
    model: TestedModel | None,
    request: DraftRequest,
    report: DraftReport,
    accepted: Sequence[Question],
) -> Writer:
    if request.strategy != "staged":
        if model is None:
            raise StudioError(f"The {request.strategy} strategy needs a model. Choose one, or use staged.")
        return WholeWriter(model, request, report, accepted)
    if model and model.abilities(code).reasons:
        return PassageWriter(model, request, report)
    if model and can_sample(model, code):
        return SentenceWriter(model, request, report)
    return RuleWriter()


def _notices(code: str, writer: Writer, model: TestedModel | None, request: DraftRequest) -> Iterable[str]:
    language = get_language(code)
    better = best_models(code)[0]
    if model and isinstance(writer, RuleWriter):
        yield (
            f"{model.name} does not write {language.english_name} well enough, so rules wrote these "
            f"questions from the source's own sentences. The model {better} should do better."
        )
    elif (
        model
        and model.name in CATALOGUE
        and language.supported
        and code not in CATALOGUE[model.name].languages
    ):
        yield f"The model {better} should write better {language.english_name} than {model.name}."
    if not language.supported:
        yield (
            f"The studio has no data for the language “{code}”, so the checks of wording and grammar "
            f"are off, and only a capable model such as {better} can write in it."
        )
    beyond = {RuleWriter: ("understanding", "application"), SentenceWriter: ("application",)}
    if request.level in beyond.get(type(writer), ()):
        yield f"These are easier than {request.level} questions, which need a model such as {better}."
