"""Uploaded files, which wait in the data folder until they have been imported."""

import secrets
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path, PureWindowsPath
from typing import IO

from patternsmith.errors import UserError
from patternsmith.intake.text import storable
from patternsmith.workflows.workspace import Workspace

_UPLOADS = "uploads"


def keep_upload(workspace: Workspace, files: Iterable[tuple[str, IO[bytes]]]) -> list[Path]:
    """Copy named streams into the data folder, and give their paths relative to it."""
    folder = Path(_UPLOADS, secrets.token_hex(8))
    paths: list[Path] = []
    try:
        for number, (name, stream) in enumerate(files):
            # A folder each, since a file's name is part of its documents' ids and must stay.
            paths.append(folder / str(number) / _plain_name(name))
            target = workspace.home / paths[-1]
            target.parent.mkdir(parents=True)
            with target.open("wb") as copy:
                shutil.copyfileobj(stream, copy)
    except OSError as error:
        discard_upload(workspace, paths)
        raise UserError(f"{paths[-1].name} could not be saved: {error.strerror}.") from error
    if not paths:
        raise UserError("Choose at least one file.")
    return paths


def discard_upload(workspace: Workspace, paths: Sequence[Path]) -> None:
    """Delete an import's files if they are our own copies. The user's files are never touched."""
    if paths and paths[0].parts[0] == _UPLOADS:
        shutil.rmtree(workspace.home.joinpath(*paths[0].parts[:2]), ignore_errors=True)


def _plain_name(name: str) -> str:
    plain = PureWindowsPath(storable(name)).name
    return plain if plain.strip(". ") else "upload.txt"
