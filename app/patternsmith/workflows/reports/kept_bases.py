"""Keep each project's latest base beside its extraction, so that an export needs no learner."""

import os
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from patternsmith.patterns.base import write_base
from patternsmith.workflows.program import digest_of, program_digest
from patternsmith.workflows.reports.kept_extractions import FOLDER
from patternsmith.workflows.review.snapshot import Snapshot


def base_file_of(snapshot: Snapshot) -> bytes:
    """The contents of the base's file at the snapshot's revision."""
    file = _path(snapshot)
    with suppress(OSError):
        return file.read_bytes()
    data = write_base(snapshot.extractor.base).encode()
    with suppress(OSError):
        file.parent.mkdir(exist_ok=True)
        for outdated in file.parent.glob(f"{snapshot.project.id}-*.base*"):
            outdated.unlink(missing_ok=True)
        draft = file.with_suffix(f".{uuid4().hex}")
        with draft.open("wb") as stream:
            stream.write(data)
            # Nothing checks the file when it is read, so a crash must not leave half of it.
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    return data


def _path(snapshot: Snapshot) -> Path:
    # A restored backup may have another project under this id, or another entry here.
    workspace, project = snapshot.workspace, snapshot.project
    log = workspace.log(project)
    name = digest_of(program_digest(), log[0].at, log[-1].number, log[-1].at, log[-1].by)
    return workspace.home / FOLDER / f"{project.id}-{name}.base.json"
