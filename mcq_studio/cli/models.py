"""`mcq-studio models` and `mcq-studio doctor`."""

from pathlib import Path
from typing import Annotated

import typer

from mcq_studio.cli.terminal import open_studio, say
from mcq_studio.engine.catalogue import GB

app = typer.Typer(help="List, download, add, test or remove models.", no_args_is_help=True)


@app.command("list")
def list_models() -> None:
    """Show the catalogue and your own models."""
    with open_studio() as studio:
        for model in studio.models.list():
            state = "installed" if model.installed else f"{model.download_size / GB:.1f} GB to download"
            print(f"{model.name:<10} {model.size / GB:4.1f} GB  {state:<20} {model.purpose}")


@app.command()
def get(name: str) -> None:
    """Download a model if it is missing, test it, and print the path of its file."""
    with open_studio() as studio:
        path = studio.get_model(name)
    print(path)


@app.command()
def add(path: Path) -> None:
    """Remember a GGUF file of your own, and print the name that it goes by."""
    with open_studio() as studio:
        print(studio.models.add(path))


@app.command()
def test(name: str, language: Annotated[str, typer.Option(help="An ISO code such as es.")] = "en") -> None:
    """Run the self-test again, and show which jobs the model gets."""
    with open_studio() as studio:
        lines = [f"Runs on: {studio.backend(name)}", *studio.self_test(name, language, again=True).summary]
    print("\n".join(lines))


@app.command()
def remove(name: str) -> None:
    """Delete a download, or forget a file of your own."""
    with open_studio() as studio:
        studio.models.remove(name)
    say(f"Removed {name}.")


def doctor() -> None:
    """Check this computer, and say how to cure each problem."""
    with open_studio() as studio:
        for finding in studio.doctor():
            print(f"{'ok' if finding.ok else '!!'}  {finding.name}: {finding.detail}")
            if finding.cure:
                print(f"    {finding.cure}")
