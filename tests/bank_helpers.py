from dataclasses import replace

from mcq_studio.documents import read_pasted
from mcq_studio.question import Option, Question

NOTES = read_pasted(
    "# Heart\n\nThe heart pumps blood through the body.\n\n"
    "# Lungs\n\nThe lungs take up oxygen from the air.\n\n"
    "# Liver\n\nThe liver makes bile.",
    "notes.md",
    "en",
)


def make_question(
    stem="Which organ pumps blood?", options=("Heart", "Liver", "Lung", "Kidney"), key=0, **fields
):
    return Question(
        stem, tuple(Option(text, n == key) for n, text in enumerate(options)), **{"language": "en"} | fields
    )


def add(bank, course, *arguments, state="draft", **fields):
    return bank.questions.get(*bank.questions.add(course, [make_question(*arguments, **fields)], state=state))


def edit(bank, entry, **fields):
    return bank.questions.save(entry.id, replace(entry.question, **fields), entry.revision)


def rules(entry):
    return {flag.rule for flag in entry.question.flags}
