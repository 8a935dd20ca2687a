"""What every screen's routes need: the studio, an uploaded file, a file to download."""

import re
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated, TypeVar
from urllib.parse import quote

from fastapi import Body, Depends, Request, Response

from mcq_studio.errors import StudioError
from mcq_studio.studio import Studio

UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f/\\:*?"<>|]')


async def _studio(request: Request) -> Studio:
    return request.app.state.studio


async def _uploaded_file(request: Request, name: str) -> AsyncIterator[Path]:
    """The request's body as a file, in a folder that only its owner can read and that ends with the call."""
    with tempfile.TemporaryDirectory(prefix="mcq-studio-") as folder:
        path = Path(folder) / safe_name(name)
        try:
            with path.open("wb") as file:
                async for chunk in request.stream():
                    file.write(chunk)
        except OSError as error:
            raise StudioError(f"Cannot take in {name}: {error.strerror}.") from error
        yield path


_Type = TypeVar("_Type")
Sent = Annotated[_Type, Body(embed=True)]  # A field of the JSON object that the page has sent.
TheStudio = Annotated[Studio, Depends(_studio)]
Upload = Annotated[Path, Depends(_uploaded_file, scope="function")]


def safe_name(name: str) -> str:
    return UNSAFE_IN_NAMES.sub("_", name).strip(". ") or "file"


def attachment(content: bytes, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(safe_name(name))}"
    return Response(
        content, media_type="application/octet-stream", headers={"Content-Disposition": disposition}
    )
