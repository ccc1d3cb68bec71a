"""A project as one zip file: its log, its key, and its corpus with the parses.

Everything in it is JSON. The index is built again from the parses on restoring.
"""

import zipfile
import zlib
from collections.abc import Iterator
from itertools import accumulate
from typing import IO

import msgspec
from pydantic import BaseModel

from patternsmith.errors import UserError
from patternsmith.evaluation.key import KeyedDocument
from patternsmith.intake.identity import Admission, digest
from patternsmith.intake.limits import MAX_ID_CHARACTERS, check_whole_file, unpack_allowance
from patternsmith.intake.text import storable
from patternsmith.patterns.documents import Document
from patternsmith.patterns.pattern import Data
from patternsmith.project import log
from patternsmith.project.replay import replay
from patternsmith.store import housekeeping
from patternsmith.store.housekeeping import StoredBatch, StoredEntry
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.corpora.finding import find_corpus, unused_corpus_name
from patternsmith.workflows.exports import old_archives
from patternsmith.workflows.names import tidy_name, unused_name
from patternsmith.workflows.projects.housekeeping import (
    batches_of,
    corpus_from_batches,
    project_from_log,
)
from patternsmith.workflows.projects.lifecycle import find_project, list_projects, record, state_of
from patternsmith.workflows.reports.progress import key_name, save_key, stored_key
from patternsmith.workflows.review.catching_up import SYSTEM, new_parses
from patternsmith.workflows.workspace import Workspace

ARCHIVE_VERSION = 2
SUFFIX = ".patternsmith.zip"
_MANIFEST = "project.json"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    ValueError,
    OverflowError,
    RuntimeError,
)


class _Versioned(BaseModel):
    archive_version: int


class _Manifest(Data):
    archive_version: int
    name: str
    corpus: str
    parser: str
    credit: str
    parse_version: int = 1
    batches: list[int]
    """The number of documents in each."""
    log: list[StoredEntry]
    key_name: str | None
    key: dict[str, KeyedDocument]


def write_archive(workspace: Workspace, project: ProjectRow, target: IO[bytes]) -> None:
    with workspace.read() as db:
        entries = housekeeping.read_log(db, project.id)
    corpus, sizes = find_corpus(workspace, project.corpus_id), list[int]()
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for batch in batches_of(workspace, corpus):
            documents = [(a.original_id, a.document) for a in batch.admissions]
            archive.writestr(_batch_file(len(sizes)), msgspec.json.encode(documents))
            sizes.append(len(documents))
        manifest = _Manifest(
            archive_version=ARCHIVE_VERSION,
            name=project.name,
            corpus=corpus.name,
            parser=corpus.parser,
            credit=corpus.credit,
            parse_version=corpus.parse_version,
            batches=sizes,
            log=entries,
            key_name=key_name(workspace, project),
            key=stored_key(workspace, project),
        )
        archive.writestr(_MANIFEST, manifest.model_dump_json())


def restore_archive(workspace: Workspace, stream: IO[bytes], source: str, by: str) -> ProjectRow:
    """As a new project on a new corpus. A name that is taken gets a number."""
    try:
        with zipfile.ZipFile(stream) as archive:
            manifest = _read_manifest(archive, source)
            name = unused_corpus_name(workspace, tidy_name(manifest.corpus, "corpus"))
            batches = _read_batches(archive, manifest)
            parser, credit = storable(manifest.parser), storable(manifest.credit)
            corpus = corpus_from_batches(
                workspace, name, parser, credit, manifest.parse_version, batches
            )
    except _DAMAGE as error:
        raise UserError(
            f"{source} is damaged, or is not a project's archive. Nothing was restored. "
            "Download it again from the project's Export page."
        ) from error
    taken = [project.name for project in list_projects(workspace)]
    name = unused_name(tidy_name(manifest.name, "project"), taken)
    project = project_from_log(workspace, name, corpus.id, manifest.log)
    if manifest.key_name:
        save_key(workspace, project.id, storable(manifest.key_name), manifest.key)
    # The project may not have moved to its corpus's parses yet, and no others came with it.
    with workspace.read() as db:
        due = new_parses(db, corpus.id, state_of(workspace, project))
    record(workspace, project, due, SYSTEM)
    return find_project(workspace, project.id)


def _batch_file(number: int) -> str:
    return f"documents/{number:06}.json"


def _read_manifest(archive: zipfile.ZipFile, source: str) -> _Manifest:
    files = archive.infolist()
    for file in files:
        check_whole_file(file.file_size, f"{source}/{file.filename}")
    if sum(f.file_size for f in files) > unpack_allowance(sum(f.compress_size for f in files)):
        raise UserError(f"{source} would unpack to far more than any project's archive does.")
    text = archive.read(_MANIFEST)
    if (version := _Versioned.model_validate_json(text).archive_version) > ARCHIVE_VERSION:
        raise UserError(
            f"{source} has archive version {version}, and this Patternsmith reads up to "
            f"{ARCHIVE_VERSION}. Upgrade Patternsmith to restore it."
        )
    if version == 1:
        names = (name for name in archive.namelist() if name != _MANIFEST)
        text = old_archives.upgrade_manifest(text, map(archive.read, names))
    manifest = _Manifest.model_validate_json(text)
    tidy_name(manifest.name, "project")
    _check_log(manifest)
    return manifest


def _check_log(manifest: _Manifest) -> None:
    entries = [stored.entry for stored in manifest.log]
    taken = {e.action.count for e in entries if isinstance(e.action, log.DocumentsTaken)}
    if not (
        isinstance(entries[0].action, log.ProjectStarted)
        and all(entry.number == number for number, entry in enumerate(entries, 1))
        and all(0 < stored.first_number <= stored.entry.number for stored in manifest.log)
        and taken <= set(accumulate(manifest.batches))
    ):
        raise ValueError("the log does not fit the documents")
    for mistake in replay(entries).definitions.mistakes():
        raise ValueError(mistake.message)


def _read_batches(archive: zipfile.ZipFile, manifest: _Manifest) -> Iterator[StoredBatch]:
    from patternsmith.workflows.imports.parse_task import pack_batch

    ids: set[str] = set()
    for number, size in enumerate(manifest.batches):
        data = archive.read(_batch_file(number))
        if manifest.archive_version == 1:
            batch = old_archives.read_batch(data)
        else:
            batch = msgspec.json.decode(data, type=list[tuple[str, Document]])
        expected = len(ids) + size
        ids.update(d.id for original_id, d in batch if _is_sound(original_id, d))
        if not size or len(batch) != size or len(ids) != expected:
            raise ValueError("a document is missing, repeated or unsound")
        admissions = [Admission(d, original_id, digest(d.text)) for original_id, d in batch]
        yield StoredBatch(admissions, pack_batch([document for _, document in batch]))


def _is_sound(original_id: str, document: Document) -> bool:
    """Whether it can be stored, and every place in its parse exists."""
    parse = document.parse
    phrases, sentences = range(len(parse.phrases)), range(len(parse.sentences))
    texts = (document.id, original_id, document.source.title, document.text)
    return (
        all("\0" not in text for text in texts)
        and len(document.id) <= 2 * MAX_ID_CHARACTERS
        and all(p.entity in phrases and p.sentence in sentences for p in parse.phrases)
        and all(frame.sentence in sentences for frame in parse.frames)
        and all(p in phrases for f in parse.frames for places in f.slots.values() for p in places)
    )
