"""Starting and stopping the studio's web server, which only this computer can reach."""

import mimetypes
import os
import secrets
import signal
import sys
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import gradio as gr
from fastapi.exceptions import RequestValidationError
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from mcq_studio.bank import Conflict
from mcq_studio.errors import Cancelled, StudioError
from mcq_studio.paths import bundled_folder
from mcq_studio.studio import Studio
from mcq_studio.ui.guard import Guard
from mcq_studio.ui.screens import bank, draft, exams, export, frame, models, report, review, settings
from mcq_studio.ui.tasks import Tasks

SCREENS = (frame, draft, review, bank, exams, export, report, models, settings)


class StudioServer(gr.Server):
    """Gradio in server mode: our own page and routes, behind the guard."""

    def __init__(self, studio: Studio) -> None:
        super().__init__(title="MCQ Studio", docs_url=None, redoc_url=None, openapi_url=None)
        self.token = secrets.token_urlsafe(24)
        self.state.studio = studio
        # These are made at first use, and two requests at once would each make their own.
        for part in ("bank", "desk", "runs", "rack"):
            getattr(studio, part)
        self.state.tasks = Tasks()
        assets = bundled_folder("assets")
        # Windows may call .js plain text, which a browser will not run as a module.
        mimetypes.add_type("text/javascript", ".js")
        self.add_route("/", lambda _request: FileResponse(assets / "index.html"))
        self.mount("/files", StaticFiles(directory=assets))
        for screen in SCREENS:
            self.include_router(screen.routes, prefix="/api")
        self.exception_handler(StudioError)(_explain)
        self.exception_handler(Conflict)(review.explain_conflict)
        self.exception_handler(RequestValidationError)(_name_bad_field)

    def build_middleware_stack(self) -> ASGIApp:
        # `launch()` puts Gradio's CORS layer outside any middleware that was added in the usual way.
        return Guard(super().build_middleware_stack(), self.token)


def serve(studio: Studio, port: int | None = None, open_browser: bool = True) -> None:
    """Print the studio's link and serve it until Ctrl-C. With no `port`, take the first free one."""
    with suppress(KeyboardInterrupt), running(studio, port) as link:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        print("MCQ Studio is open at this link. Keep this window open; Ctrl-C closes it.", file=sys.stderr)
        print(link, flush=True)
        if open_browser:
            webbrowser.open(link)
        while True:
            time.sleep(1)  # Unlike waiting on an event, this can be interrupted on Windows.


@contextmanager
def running(studio: Studio, port: int | None = None) -> Iterator[str]:
    """Serve in a background thread, and give the link that opens the studio."""
    # `launch()` calls its own address, and that call must not go out to a school's proxy.
    exempt = os.environ.get("no_proxy") or os.environ.get("NO_PROXY", "")
    os.environ["no_proxy"] = f"{exempt},127.0.0.1".lstrip(",")
    server = StudioServer(studio)
    try:
        _, address, _ = server.launch(
            server_name="127.0.0.1",
            server_port=port,
            prevent_thread_lock=True,
            quiet=True,
            inline=False,
            # Environment variables could switch these on.
            share=False,
            mcp_server=False,
            ssr_mode=False,
            pwa=False,
            enable_monitoring=False,
            run_history=False,
        )
    except OSError as error:
        cause = f"Port {port} is busy or not allowed" if port else "No free port was found"
        raise StudioError(f"{cause}. Choose another with --port.") from error
    try:
        yield f"{address}?token={server.token}"
    finally:
        server.state.tasks.cancel_all()
        server.get_blocks().close(verbose=False)


def _explain(_request: Request, error: StudioError) -> JSONResponse:
    return JSONResponse({"error": str(error), "cancelled": isinstance(error, Cancelled)}, 400)


def _name_bad_field(_request: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    return JSONResponse({"error": f"{first['loc'][-1]}: {first['msg']}."}, 422)
