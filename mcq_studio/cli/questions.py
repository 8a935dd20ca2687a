"""The commands that work from file to file."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from mcq_studio.cli.terminal import (
    AsJson,
    Format,
    Language,
    Model,
    Out,
    Pages,
    check_writable,
    open_studio,
    say,
)
from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.errors import StudioError
from mcq_studio.formats import format_for
from mcq_studio.question import Question
from mcq_studio.studio import Studio

if TYPE_CHECKING:
    from mcq_studio.documents import Document

app = typer.Typer()

Source = Annotated[list[Path] | None, typer.Option(help="A course file. May be given several times.")]


@app.command()
def read(file: Path, pages: Pages = "", language: Language = "", as_json: AsJson = False) -> None:
    """Print the text that the studio reads in a course file."""
    document = Studio.read(file, pages=pages, language=language)
    if as_json:
        texts = [{"page": page.number, "text": page.text} for page in document.pages]
        result = {"language": document.language, "pages": texts, "warnings": document.warnings}
        print(json.dumps(result, ensure_ascii=False, indent=1))
    else:
        print("\n\n".join(f"--- page {page.number} ---\n{page.text}" for page in document.pages))
        say(*document.warnings)


@app.command()
def generate(
    files: list[Path],
    out: Out,
    count: Annotated[int, typer.Option("-n", "--count", min=1, help="How many questions.")] = 10,
    model: Model = "",
    language: Language = "",
    pages: Pages = "",
    topic: Annotated[str, typer.Option(help="Ask only about this.")] = "",
    keyword: Annotated[list[str] | None, typer.Option(help="A term or objective to ask about.")] = None,
    level: Literal["recall", "understanding", "application"] | None = None,
    strategy: Literal["staged", "zero-shot", "few-shot"] = "staged",
    examples: Annotated[int, typer.Option(min=1, max=5, help="Examples shown by few-shot.")] = 3,
    temperature: Annotated[float | None, typer.Option(min=0, max=2)] = None,
    top_p: Annotated[float, typer.Option(min=0.01, max=1)] = 0.95,
    seed: int = 0,
    format: Format = None,
) -> None:
    """Draft questions from course files."""
    format = format_for(out, format)
    check_writable(out, files)
    request = DraftRequest(
        count=count,
        model=model,
        language=language,
        topic=topic,
        keywords=tuple(keyword or ()),
        level=level or "",
        strategy=strategy,
        examples=examples,
        temperature=temperature,
        top_p=top_p,
        seed=seed,
    )
    report, drafts = DraftReport(), []
    with open_studio() as studio:
        try:
            for question in studio.draft(_read_sources(files, pages, language), request, report=report):
                drafts.append(replace(question, tags=(*question.tags, "unreviewed")))
        except (StudioError, KeyboardInterrupt) as stop:
            if not drafts:
                raise
            report.notices.append(f"Stopped after {len(drafts)} of {count} questions. {stop}")
    if not drafts:
        raise StudioError(" ".join(report.notices))
    say(*report.notices)
    write_questions(drafts, out, format)


@app.command()
def distract(
    file: Path,
    out: Out,
    source: Source = None,
    model: Model = "",
    language: Language = "",
    format: Format = None,
) -> None:
    """Fill each question up to four options, the best distractors first."""
    format = format_for(out, format)
    check_writable(out, source or ())
    questions, documents = read_questions(file), _read_sources(source or [], "", language)
    with open_studio() as studio:
        filled = studio.distract(questions, documents, model=model, language=language)
    if short := [str(number) for number, each in enumerate(filled, 1) if each.lacks_distractors]:
        say(
            f"Too few good distractors were found for question {', '.join(short)}. A source or a model helps."
        )
    write_questions(filled, out, format)


@app.command()
def phrase(
    file: Path,
    out: Out,
    language: Annotated[str, typer.Option(help="An ISO code such as pl.")],
    model: Annotated[str, typer.Option(help="A model to reword what the rules write.")] = "none",
) -> None:
    """Add a question to each row of a CSV file with the columns keywords and kind."""
    check_writable(out)
    with open_studio() as studio:
        say(*studio.phrase_table(file, out, language, model))


@app.command()
def check(file: Path, out: Out, source: Source = None, model: Model = "", language: Language = "") -> None:
    """Flag what may be wrong with each question."""
    format = format_for(out)
    check_writable(out, source or ())
    questions, documents = read_questions(file), _read_sources(source or [], "", language)
    notices: list[str] = []
    with open_studio() as studio:
        checked = studio.check(questions, documents, model=model, language=language, notices=notices)
    say(
        *notices,
        f"{sum(bool(question.flags) for question in checked)} of {len(checked)} questions have flags.",
    )
    write_questions(checked, out, format)


@app.command()
def evaluate(
    file: Path,
    model: Annotated[list[str], typer.Option(help="A model to sit the test. May be given several times.")],
    language: Language = "",
    as_json: AsJson = False,
) -> None:
    """Have models answer the questions without the source, and report how they did."""
    questions = read_questions(file)
    with open_studio() as studio:
        results = {name: studio.evaluate(questions, model=name, language=language) for name in model}
    if as_json:
        print(json.dumps([{"model": name, **asdict(result)} for name, result in results.items()], indent=1))
    else:
        print("\n\n".join(f"{name}\n{result.table()}" for name, result in results.items()))


@app.command()
def convert(
    file: Path,
    out: Out,
    format: Format = None,
    title: Annotated[str, typer.Option(help="Of the quiz or printed exam.")] = "",
    instructions: Annotated[str, typer.Option(help="Printed under the title.")] = "",
    versions: Annotated[int, typer.Option(min=1, help="Shuffled versions of a printed exam.")] = 1,
    seed: int = 0,
) -> None:
    """Write a file of questions in another format."""
    format = format_for(out, format)
    printing = {"title": title, "instructions": instructions, "versions": versions, "seed": seed}
    write_questions(read_questions(file), out, format, **printing)


def read_questions(file: Path) -> list[Question]:
    imported = Studio.read_questions(file)
    say(*imported.problems)
    return imported.questions


def write_questions(questions: list[Question], out: Path, format: str | None, **printing: Any) -> None:
    exported = Studio.write_questions(questions, out, format, **printing)
    say(*exported.problems, f"Wrote {exported.count} question{'s' * (exported.count != 1)} to {out}.")


def _read_sources(files: list[Path], pages: str, language: str) -> "list[Document]":
    """A file that ends before the chosen pages is left out, unless all do."""
    from mcq_studio.documents.page_ranges import NoSuchPagesError

    documents, too_short = [], []
    for file in files:
        try:
            documents.append(Studio.read(file, pages=pages, language=language))
        except NoSuchPagesError as error:
            too_short.append(error)
    if too_short and not documents:
        raise too_short[0]
    say(*too_short)
    say(*(f"{document.name}: {warning}" for document in documents for warning in document.warnings))
    return documents
