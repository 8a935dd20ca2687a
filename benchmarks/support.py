"""How often `unsupported-key` is raised on authors' questions, untouched and with the key moved.

Every other section of the book was used for tuning. The figures are for the rest, unless --tuning is given.
"""

import argparse
import json
import random
from dataclasses import replace
from statistics import mean

from benchmarks.corpus import corpus_folder
from mcq_studio.documents import read_pasted
from mcq_studio.quality.evidence import EvidenceIndex
from mcq_studio.quality.model_checks import run_model_checks
from mcq_studio.question import Question
from mcq_studio.question_json import question_from_dict
from mcq_studio.studio import Studio

RULE = "unsupported-key"


def with_key_moved(question: Question, chance: random.Random) -> Question:
    wrong = chance.choice([at for at, option in enumerate(question.options) if not option.correct])
    options = (replace(option, correct=at == wrong) for at, option in enumerate(question.options))
    return replace(question, options=tuple(options))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="starter")
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--every", type=int, default=1, help="take only every so many questions")
    options = parser.parse_args()
    folder = corpus_folder() / "questions"
    texts = json.loads((folder / "en-openstax-sections.json").read_text("utf-8"))
    records = json.loads((folder / "en-openstax.json").read_text("utf-8"))
    sections = sorted({record["section"] for record in records})[not options.tuning :: 2]
    chosen = [record for record in records if record["section"] in sections][:: options.every]
    chance, untouched, moved = random.Random(0), [], []
    with Studio() as studio:
        model = studio.rack.tested(options.model)
        for section in dict.fromkeys(record["section"] for record in chosen):
            own = [
                question_from_dict(each | {"language": "en"}) for each in chosen if each["section"] == section
            ]
            index = EvidenceIndex([read_pasted(texts[section], section, "en")])
            both = [*own, *(with_key_moved(question, chance) for question in own)]
            checked = run_model_checks(both, model, index, rules=[RULE])
            flagged = [any(flag.rule == RULE for flag in question.flags) for question in checked]
            untouched += flagged[: len(own)]
            moved += flagged[len(own) :]
    print(f"{len(moved)} questions: {mean(moved):.0%} flagged when moved, {mean(untouched):.0%} untouched")


if __name__ == "__main__":
    main()
