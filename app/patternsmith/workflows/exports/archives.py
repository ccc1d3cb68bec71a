"""A project as one zip file of JSON: a manifest with its log and key, and its parsed documents.

Each file of documents holds one batch, as a list of [original id, document]. Beside it is the
batch's part of the index, which only saves time: if it is missing or outdated, it is made again.
"""

import zipfile
import zlib
from typing import IO

import msgspec
from msgspec import Raw, Struct
from pydantic_core import to_json

from patternsmith.store import housekeeping
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.projects.housekeeping import batches_of
from patternsmith.workflows.reports.progress import key_name, stored_key
from patternsmith.workflows.workspace import Workspace

ARCHIVE_VERSION = 2
SUFFIX = ".patternsmith.zip"
MANIFEST = "project.json"


class LogRow(Struct):
    entry: Raw
    first_number: int
    card: Raw = Raw(b"null")


class Manifest(Struct):
    """The log and the key stay as JSON here, so that a reader can stop at their first fault."""

    archive_version: int
    name: str
    corpus: str
    parser: str
    credit: str
    batches: list[int]
    """The number of documents in each."""
    log: list[LogRow]
    key_name: str | None
    key: dict[str, Raw]
    parse_version: int = 1


class BatchIndex(Struct):
    made_from: int
    """The CRC-32 of the file of documents, which someone may since have edited."""
    fingerprints: list[bytes]
    segment: bytes


def index_file(number: int) -> str:
    return f"index/{number:06}.msgpack"


def batch_file(number: int) -> str:
    return f"documents/{number:06}.json"


def write_archive(workspace: Workspace, project: ProjectRow, target: IO[bytes]) -> None:
    with workspace.read() as db:
        log = housekeeping.read_log(db, project.id)
    corpus, sizes = find_corpus(workspace, project.corpus_id), list[int]()
    key = stored_key(workspace, project)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for batch in batches_of(workspace, corpus):
            documents = [(a.original_id, a.document) for a in batch.admissions]
            archive.writestr(batch_file(len(sizes)), text := msgspec.json.encode(documents))
            index = BatchIndex(zlib.crc32(text), batch.parsed.fingerprints, batch.parsed.segment)
            packed = msgspec.msgpack.encode(index)
            archive.writestr(index_file(len(sizes)), packed, zipfile.ZIP_STORED)
            sizes.append(len(documents))
        manifest = Manifest(
            archive_version=ARCHIVE_VERSION,
            name=project.name,
            corpus=corpus.name,
            parser=corpus.parser,
            credit=corpus.credit,
            batches=sizes,
            log=[msgspec.json.decode(stored.model_dump_json(), type=LogRow) for stored in log],
            key_name=key_name(workspace, project),
            key={doc: Raw(to_json(keyed)) for doc, keyed in key.items()},
            parse_version=corpus.parse_version,
        )
        archive.writestr(MANIFEST, msgspec.json.encode(manifest))
