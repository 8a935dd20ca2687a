"""The formats that can be written, and which one each destination takes."""

from dataclasses import dataclass
from pathlib import Path

from mcq_studio.errors import StudioError


@dataclass(frozen=True)
class Format:
    """`module` has `review(question)` and `write(questions, settings)`: see `exporting`."""

    label: str
    suffix: str
    module: str
    for_students: bool = True  # Students will answer what is in it, so it takes only sound questions.


@dataclass(frozen=True)
class Target:
    label: str
    format: str
    steps: tuple[str, ...]
    evidence: str = ""  # How far an import into this system has been tried.


# The first format with an ending is the one that the ending picks.
FORMATS = {
    "gift": Format("GIFT", ".gift", "gift"),
    "moodle": Format("Moodle XML", ".xml", "moodle_xml"),
    "qti12": Format("QTI 1.2", ".zip", "qti12"),
    "qti21": Format("QTI 2.1", ".zip", "qti21"),
    "aiken": Format("Aiken", ".txt", "aiken"),
    "csv": Format("CSV", ".csv", "csv_table", for_students=False),
    "json": Format("JSON", ".json", "json_list", for_students=False),
    "docx": Format("Printed exam", ".docx", "printed_exam"),
    "html": Format("Practice quiz", ".html", "practice_quiz"),
}

_ENCODING_TRIED = "This way of writing text was tried in a real Moodle. Preview one question after importing."
_NEVER_RUN = "The file follows the QTI schema, but was never imported into {}. Preview it before the exam."

LMS_TARGETS = {
    "moodle": Target(
        "Moodle",
        "moodle",
        (
            "In your course, open More > Question bank and choose Import.",
            "Pick “Moodle XML format”, add the file and press Import.",
            "In a quiz, add the questions from the question bank.",
        ),
        _ENCODING_TRIED,
    ),
    "moodle-gift": Target(
        "Moodle (GIFT)",
        "gift",
        (
            "In your course, open More > Question bank and choose Import.",
            "Pick “GIFT format”, add the file and press Import.",
            "GIFT holds no points and no shuffling: set them in Moodle.",
        ),
        _ENCODING_TRIED,
    ),
    "canvas": Target(
        "Canvas",
        "qti12",
        (
            "In your course, open Settings > Import Course Content.",
            "Pick “QTI .zip file”, add the file without unpacking it, and import.",
            "Find the quiz under Quizzes. Canvas shuffles the options of all its questions or of none, "
            "so shuffling is off if any question depends on their order.",
        ),
        _NEVER_RUN.format("Canvas"),
    ),
    "blackboard": Target(
        "Blackboard",
        "qti21",
        (
            "Open your course's question banks (pools) and choose to import a QTI 2.1 package.",
            "Add the file without unpacking it.",
            "Count the questions: Blackboard may skip those with feedback for single options.",
        ),
        _NEVER_RUN.format("Blackboard"),
    ),
    "brightspace": Target(
        "Brightspace",
        "qti12",
        (
            "Open Course Admin > Import/Export/Copy Components and choose Import Components.",
            "Add the file without unpacking it, then look in Quizzes and the Question Library.",
        ),
        "Never imported into Brightspace. Its help promises Common Cartridge, which is built on QTI 1.2, "
        "so this file may be refused.",
    ),
    "openolat": Target(
        "OpenOlat",
        "qti21",
        ("Open the question bank and choose Import.", "Add the file without unpacking it."),
        _NEVER_RUN.format("OpenOlat"),
    ),
    "other": Target(
        "Another system (QTI 2.1)",
        "qti21",
        ("Look for a QTI 2.1 import in its question bank.", "Add the file without unpacking it."),
        _NEVER_RUN.format("any such system"),
    ),
    "print": Target(
        "Paper (Word)",
        "docx",
        (
            "Open the file in Word or LibreOffice.",
            "The answer keys are on the last pages: print those for yourself only.",
        ),
    ),
    "practice": Target(
        "Practice quiz (web page)",
        "html",
        (
            "Give students the file. It opens in a browser and needs no network.",
            "The answers are inside it, so do not use it for marks.",
        ),
    ),
    "spreadsheet": Target(
        "Spreadsheet",
        "csv",
        (
            "Open the file in Excel or LibreOffice Calc.",
            "Leave the apostrophe that starts some cells: it keeps them text.",
            "Save it as CSV (UTF-8) to import it again.",
        ),
    ),
    "json": Target(
        "MCQ Studio (JSON)", "json", ("Import the file into another studio. It holds every field.",)
    ),
}


def format_for(path: Path | str, format: str | None = None) -> str:
    """The name of the format asked for or, without one, of the format that the file's ending picks."""
    if format:
        name = format.lower()
        if name not in FORMATS:
            raise StudioError(f"There is no format “{format}”. Choose one of: {', '.join(FORMATS)}.")
        return name
    for name, candidate in FORMATS.items():
        if candidate.suffix == Path(path).suffix.lower():
            return name
    endings = ", ".join(dict.fromkeys(candidate.suffix for candidate in FORMATS.values()))
    raise StudioError(f"Cannot tell the format from the name {Path(path).name}. End it in one of: {endings}.")
