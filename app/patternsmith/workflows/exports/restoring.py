"""Restore a project's archive as a new project on a new corpus, whole or not at all."""

import shutil
import zlib
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from typing import IO
from zipfile import BadZipFile, ZipFile

from patternsmith.errors import UserError
from patternsmith.intake.text import storable
from patternsmith.project.replay import replay
from patternsmith.store import corpora, housekeeping, jobs, projects
from patternsmith.store.housekeeping import Parsing
from patternsmith.store.jobs import Lease
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.apart import run_apart
from patternsmith.workflows.corpora.filling import fill, hidden_corpus, scratch_file
from patternsmith.workflows.exports.archive_reader import ArchiveReader
from patternsmith.workflows.names import tidy_name, unused_name
from patternsmith.workflows.projects.housekeeping import project_from_log
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.review.catching_up import SYSTEM, new_parses
from patternsmith.workflows.workspace import Workspace

_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, ValueError, OverflowError, RuntimeError)


def restore_archive(workspace: Workspace, stream: IO[bytes], source: str) -> ProjectRow:
    """A name that is taken gets a number. Another process does the work, so no page waits."""
    with hidden_corpus(workspace) as lease:
        stream.seek(0)
        with scratch_file(workspace, lease).open("wb") as file:
            shutil.copyfileobj(stream, file)
        try:
            return find_project(workspace, run_apart(_restore, workspace, lease, source))
        except MemoryError as error:
            raise UserError(f"Memory ran out on {source}. Nothing was restored.") from error


def _restore(workspace: Workspace, lease: Lease, source: str) -> int:
    file, corpus_id = scratch_file(workspace, lease), lease.subject_id
    try:
        with ZipFile(file) as archive:
            reader = ArchiveReader(archive, file.stat().st_size, source)
            manifest, log, key = reader.manifest, reader.log(), reader.key()
            name = tidy_name(manifest.name, "project")
            corpus_name = tidy_name(manifest.corpus, "corpus")
            parsing = Parsing(storable(manifest.parser), manifest.parse_version)
            with closing(reader.batches()) as batches:
                fill(workspace, lease, parsing, batches)
    except BrokenProcessPool:
        raise
    except _DAMAGE as error:
        raise UserError(
            f"{source} is damaged, or is not a project's archive. Nothing was restored. "
            "Download it again from the project's Export page."
        ) from error
    state = replay(stored.entry for stored in log)
    with workspace.write() as db:
        corpus_name = unused_name(corpus_name, [corpus.name for corpus in corpora.every(db)])
        housekeeping.reveal_corpus(db, corpus_id, corpus_name, storable(manifest.credit))
        name = unused_name(name, [project.name for project in projects.every(db)])
        key_name = manifest.key_name and storable(manifest.key_name)
        project = project_from_log(db, name, corpus_id, log, key_name, key)
        # The project may not have moved to its corpus's parses yet, and no others came with it.
        move = projects.new_entries(project.revision, new_parses(db, corpus_id, state), SYSTEM)
        projects.append(db, project, move)
        jobs.renew(db, lease)
    return project.id
