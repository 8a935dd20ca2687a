"""The `mcq-studio` command."""

import sys
from typing import Annotated

import typer

from mcq_studio.cli import bank, models, questions
from mcq_studio.cli.terminal import open_studio, say
from mcq_studio.errors import StudioError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Port = Annotated[int | None, typer.Option(min=1, max=65535, help="The port on 127.0.0.1; else a free one.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the link.")]


@app.callback(invoke_without_command=True)
def studio(context: typer.Context, port: Port = None, no_browser: NoBrowser = False) -> None:
    """Draft, check and export multiple-choice questions. With no command, open the studio."""
    if context.invoked_subcommand is None:
        serve(port, no_browser)


@app.command()
def serve(port: Port = None, no_browser: NoBrowser = False) -> None:
    """Open the studio in a browser."""
    from mcq_studio.ui.server import serve as run_server

    with open_studio() as opened:
        opened.bank.claim()
        run_server(opened, port, open_browser=not no_browser)


app.add_typer(questions.app)
app.add_typer(bank.app, name="bank")
app.add_typer(models.app, name="models")
app.command()(models.doctor)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # On Windows a pipe has a code page that cannot hold Polish or Persian.
        stream.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app(prog_name="mcq-studio")
    except StudioError as error:
        say(str(error))
        sys.exit(1)
