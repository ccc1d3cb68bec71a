"""Read a project's archive, checking each part before it is used."""

import zlib
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from pydantic import TypeAdapter

from patternsmith.errors import UserError
from patternsmith.evaluation.key import KeyedDocument
from patternsmith.intake.identity import Admission, digest
from patternsmith.intake.limits import MAX_ID_CHARACTERS, MAX_UNPACKED_BYTES, check_whole_file
from patternsmith.language.pool import map_batches, parsing_pool, usable_cores
from patternsmith.language.rules import RULES_VERSION
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Frame, Phrase
from patternsmith.project.log import DocumentsTaken, ProjectStarted
from patternsmith.project.replay import replay
from patternsmith.store.housekeeping import StoredBatch, StoredEntry
from patternsmith.store.parses import ParsedBatch, pack_parse
from patternsmith.workflows.exports import old_archives
from patternsmith.workflows.exports.archives import (
    ARCHIVE_VERSION,
    MANIFEST,
    BatchIndex,
    Manifest,
    batch_file,
    index_file,
)

# The compression that archives are written with packs nothing more tightly than this.
_MOST_UNPACKED_FOR_EACH_BYTE = 250
# Up to this many batches are prepared sooner than a pool's processes would start.
_FEW_BATCHES = 60


class _Versions(msgspec.Struct):
    archive_version: int
    parse_version: int = 1


class ArchiveReader:
    """Damage raises what the zip and JSON readers raise, or a ValueError."""

    def __init__(self, archive: ZipFile, size: int, source: str) -> None:
        self._archive = archive
        _check_sizes(archive, size, source)
        text = self._read(MANIFEST)
        versions = msgspec.json.decode(text, type=_Versions)
        if versions.archive_version > ARCHIVE_VERSION or versions.parse_version > RULES_VERSION:
            raise UserError(
                f"{source} was written by a newer Patternsmith. Upgrade Patternsmith to restore it."
            )
        self.manifest = msgspec.json.decode(text, type=Manifest)
        if versions.parse_version < 1:
            raise ValueError("there are no such rules")

    def log(self) -> list[StoredEntry]:
        rows = map(msgspec.json.encode, self.manifest.log)
        if self.manifest.archive_version == 1:
            log = old_archives.read_log(
                list(rows), map(old_archives.read_batch, self._batch_files())
            )
        else:
            log = [StoredEntry.model_validate_json(row) for row in rows]
        _check_log(log, self.manifest.batches)
        return log

    def key(self) -> dict[str, KeyedDocument]:
        read = TypeAdapter(KeyedDocument).validate_json
        return {doc: read(bytes(text)) for doc, text in self.manifest.key.items()}

    def batches(self) -> Generator[StoredBatch, None, None]:
        """They are checked and packed on every core if there are many."""
        sizes, ids = self.manifest.batches, set[str]()
        prepare = partial(_prepare_batch, self.manifest.archive_version)
        with parsing_pool() as pool:
            is_large = len(sizes) > _FEW_BATCHES and usable_cores() > 1
            files = zip(self._batch_files(), self._index_files(), strict=True)
            prepared = map_batches(pool, prepare, files) if is_large else map(prepare, files)
            for size, batch in zip(sizes, prepared, strict=True):
                expected = len(ids) + size
                ids.update(a.document.id for a in batch.admissions if a.document)
                if len(batch.admissions) != size or len(ids) != expected:
                    raise ValueError("a document is missing or repeated")
                yield batch

    def _batch_files(self) -> Iterator[bytes]:
        return (self._read(batch_file(number)) for number in range(len(self.manifest.batches)))

    def _index_files(self) -> Iterator[bytes]:
        held = set(self._archive.namelist())
        names = map(index_file, range(len(self.manifest.batches)))
        return (self._read(name) if name in held else b"" for name in names)

    def _read(self, name: str) -> bytes:
        # Without a size, all is unpacked before the size that the archive states is applied.
        with self._archive.open(name) as file:
            return file.read(self._archive.getinfo(name).file_size + 1)


def _prepare_batch(archive_version: int, files: tuple[bytes, bytes]) -> StoredBatch:
    data, index = files
    if archive_version == 1:
        batch = old_archives.read_batch(data)
    else:
        batch = msgspec.json.decode(data, type=list[tuple[str, Document]])
    if not batch or not all(_is_sound(original_id, d) for original_id, d in batch):
        raise ValueError("a document is missing or unsound")
    # The parses go back to the caller packed, which is far less to copy between processes.
    admissions = [
        Admission(Document(d.id, d.text, d.source), original_id, digest(d.text))
        for original_id, d in batch
    ]
    return StoredBatch(admissions, _packed([document for _, document in batch], data, index))


def _packed(documents: list[Document], data: bytes, index_data: bytes) -> ParsedBatch:
    from patternsmith.index.segment_check import segment_fits
    from patternsmith.intake.stories import FINGERPRINT_BYTES
    from patternsmith.workflows.imports.parse_task import pack_batch

    with suppress(msgspec.DecodeError):
        index = msgspec.msgpack.decode(index_data, type=BatchIndex)
        if (
            index.made_from == zlib.crc32(data)
            and [*map(len, index.fingerprints)] == [FINGERPRINT_BYTES] * len(documents)
            and segment_fits(index.segment, documents)
        ):
            parses = [pack_parse(document.parse) for document in documents]
            return ParsedBatch(parses, index.fingerprints, index.segment)
    return pack_batch(documents)


def _check_sizes(archive: ZipFile, size: int, source: str) -> None:
    files = archive.infolist()
    if sum(file.compress_size for file in files) > size:
        raise ValueError("the files overlap")
    if any(file.compress_type not in (ZIP_DEFLATED, ZIP_STORED) for file in files):
        raise ValueError("a file is packed in another way")
    swollen = any(f.file_size > f.compress_size * _MOST_UNPACKED_FOR_EACH_BYTE for f in files)
    if swollen or sum(file.file_size for file in files) > MAX_UNPACKED_BYTES:
        raise UserError(
            f"{source} would unpack to far more than any project's archive does. "
            "Nothing was restored."
        )
    for file in files:
        check_whole_file(file.file_size, f"{source}/{file.filename}")


def _check_log(log: list[StoredEntry], batches: list[int]) -> None:
    entries = [stored.entry for stored in log]
    taken = {e.action.count for e in entries if isinstance(e.action, DocumentsTaken)}
    if not (
        isinstance(entries[0].action, ProjectStarted)
        and all(entry.number == number for number, entry in enumerate(entries, 1))
        and all(0 < stored.first_number <= stored.entry.number for stored in log)
        and taken <= set(accumulate(batches))
    ):
        raise ValueError("the log does not fit the documents")
    state = replay(entries)
    if state.rivals_read:
        state.rivals_read.relevance(1)
    for mistake in state.definitions.mistakes():
        raise ValueError(mistake.message)


def _is_sound(original_id: str, document: Document) -> bool:
    """Whether it can be stored, and every place in its parse exists."""
    parse = document.parse
    phrases, sentences = range(len(parse.phrases)), range(len(parse.sentences))
    stretches: list[Phrase | Frame] = [*parse.phrases, *parse.frames]
    spans = parse.sentences + [(stretch.start, stretch.end) for stretch in stretches]
    texts = (document.id, original_id, document.source.title, document.text)
    return (
        all("\0" not in text for text in texts)
        and len(document.id) <= 2 * MAX_ID_CHARACTERS
        and all(p.entity in phrases and p.sentence in sentences for p in parse.phrases)
        and all(
            -1 <= other < len(phrases) for p in parse.phrases for other in (p.title, p.affiliation)
        )
        and all(0 <= start <= end <= len(document.text) for start, end in spans)
        and all(frame.sentence in sentences for frame in parse.frames)
        and all(p in phrases for f in parse.frames for places in f.slots.values() for p in places)
    )
