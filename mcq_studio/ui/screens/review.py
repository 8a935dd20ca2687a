"""Review: one question at a time. Every change answers with all that the workbench shows of the question."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.encoders import jsonable_encoder
from fastapi.responses import JSONResponse

from mcq_studio.bank import Conflict, Entry
from mcq_studio.question import USUAL_OPTIONS, Evidence, Option, Question
from mcq_studio.ui.tasks import TheTasks
from mcq_studio.ui.web import Sent, TheStudio

routes = APIRouter()

BLANK = Question("", tuple(Option("", correct=index == 0) for index in range(USUAL_OPTIONS)))


def _viewer(request: Request) -> Callable[[Entry], dict[str, Any]]:
    """The page names its language in every request, and flags are worded in it."""

    def view(entry: Entry) -> dict[str, Any]:
        review = request.app.state.studio.desk.review(entry.id, request.headers.get("accept-language", "en"))
        return vars(review.entry) | {
            "page": review.source,
            "similar": [row.id for row in review.similar],
            "estimate": review.estimate.index,
            "verdict": review.verdict and review.verdict.index,
        }

    return view


View = Annotated[Callable[[Entry], dict[str, Any]], Depends(_viewer)]


def _helper(tasks: TheTasks, model: Sent[str]) -> Iterator[dict[str, Any]]:
    with tasks.running("help") as task:
        yield {"model": model, "cancel": task.cancel}


Helper = Annotated[dict[str, Any], Depends(_helper, scope="function")]  # Which model, and how to stop it.


def explain_conflict(request: Request, conflict: Conflict) -> JSONResponse:
    current = _viewer(request)(conflict.current)
    return JSONResponse(jsonable_encoder({"error": str(conflict), "current": current}), 409)


@routes.get("/questions/{id}")
def show(studio: TheStudio, view: View, id: int) -> Any:
    return view(studio.bank.questions.get(id))


@routes.put("/questions/{id}")
def save(studio: TheStudio, view: View, id: int, question: Sent[Question], revision: Sent[int]) -> Any:
    return view(studio.bank.questions.save(id, question, revision))


@routes.post("/courses/{course}/questions")
def write_by_hand(studio: TheStudio, view: View, course: int) -> Any:
    return view(studio.bank.questions.get(*studio.bank.questions.add(course, [BLANK])))


@routes.post("/questions/{id}/settle")
def settle(studio: TheStudio, view: View, id: int, state: Sent[str]) -> Any:
    studio.bank.questions.set_state([id], state)
    return show(studio, view, id)


@routes.post("/questions/{id}/swap")
def swap(
    studio: TheStudio, view: View, id: int, revision: Sent[int], option: Sent[int], spare: Sent[int]
) -> Any:
    return view(studio.bank.edits.swap_distractor(id, revision, option, spare))


@routes.post("/questions/{id}/fix")
def fix(
    studio: TheStudio,
    view: View,
    id: int,
    revision: Sent[int],
    rule: Sent[str],
    option: Sent[int | None] = None,
) -> Any:
    return view(studio.bank.edits.fix(id, revision, rule, option))


@routes.post("/questions/{id}/dismiss")
def dismiss(studio: TheStudio, view: View, id: int, rule: Sent[str]) -> Any:
    return view(studio.bank.edits.dismiss(id, rule))


@routes.post("/questions/{id}/flag")
def flag(studio: TheStudio, view: View, id: int, aspect: Sent[str], note: Sent[str]) -> Any:
    return view(studio.bank.edits.flag(id, aspect, note))


@routes.get("/questions/{id}/history")
def history(studio: TheStudio, id: int) -> Any:
    return studio.bank.history.versions(id)


@routes.post("/questions/{id}/restore")
def restore(studio: TheStudio, view: View, id: int, earlier: Sent[int]) -> Any:
    return view(studio.bank.history.restore(id, earlier))


@routes.post("/courses/{course}/undo")
def undo(studio: TheStudio, course: int) -> list[int]:
    """The questions that have changed back."""
    undone = studio.bank.history.undo(course)
    return [entry.id for entry in undone.entries] if undone else []


@routes.post("/questions/{id}/distractors")
def new_distractors(studio: TheStudio, view: View, id: int, helper: Helper) -> Any:
    return view(studio.desk.new_distractors(id, **helper))


@routes.post("/questions/{id}/reword")
def reword(studio: TheStudio, view: View, id: int, helper: Helper) -> Any:
    return view(studio.desk.reword(id, **helper))


@routes.post("/questions/{id}/another")
def another(studio: TheStudio, view: View, id: int, helper: Helper) -> Any:
    return view(studio.desk.another(id, **helper))


@routes.post("/questions/{id}/check")
def check(studio: TheStudio, view: View, id: int, helper: Helper) -> Any:
    return view(*studio.desk.check([id], **helper))


@routes.post("/courses/{course}/questions/about")
def ask_about(studio: TheStudio, view: View, course: int, evidence: Sent[Evidence], helper: Helper) -> Any:
    return view(studio.desk.ask_about(course, evidence, **helper))


@routes.get("/documents/{document}/pages/{page}")
def page_picture(studio: TheStudio, document: int, page: int) -> Response:
    return Response(studio.desk.page_picture(document, page), media_type="image/png")
