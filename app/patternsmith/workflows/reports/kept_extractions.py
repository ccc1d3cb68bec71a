"""Keep each project's extraction in the data folder, for the server, worker and commands to share.

A file's name holds all that its contents depend on, so a file never changes and may be deleted.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Lock

import msgspec
from cachetools import LRUCache
from filelock import FileLock

from patternsmith.project.corrections.entries import CORRECTIONS
from patternsmith.project.log import CardSkipped, Entry, Revised, Undone
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.program import digest_of, program_digest
from patternsmith.workflows.reports.extractions import CorpusExtractor, Extraction
from patternsmith.workflows.review.snapshot import Snapshot, snapshot_of
from patternsmith.workflows.workspace import Workspace

FOLDER = "events"
KEPT_IN_MEMORY = 4

_in_memory: LRUCache[Path, Extraction] = LRUCache(KEPT_IN_MEMORY)
_memory_lock = Lock()


def last_lesson(log: Sequence[Entry]) -> int:
    """The revision whose base extracts the table: the last that is no correction and no skip.

    So a correction needs no new extraction, and the other rows stay put while the analyst works
    down the table. What corrections teach reaches the table with the next decision.
    """

    def leaves_table(entry: Entry) -> bool:
        action = entry.action
        if isinstance(action, Undone):
            return all(leaves_table(log[number - 1]) for number in action.numbers)
        if isinstance(action, Revised):
            return isinstance(action.change, CORRECTIONS) and leaves_table(log[action.number - 1])
        return isinstance(action, (CardSkipped, *CORRECTIONS))

    return next(entry.number for entry in reversed(log) if not leaves_table(entry))


@dataclass(frozen=True)
class Keeper:
    """Finds or makes the extraction of a project as it stands, over all of its corpus."""

    workspace: Workspace
    project: ProjectRow
    revision: int
    document_count: int
    family: str
    """What the names of the project's files begin with, at any revision."""
    stem: str
    """What they begin with at this revision, for any number of documents."""

    @classmethod
    def of(cls, workspace: Workspace, project: ProjectRow) -> "Keeper":
        log, corpus = workspace.log(project), find_corpus(workspace, project.corpus_id)
        lesson = log[last_lesson(log) - 1]
        # A restored backup may have another project under this id, or another entry here.
        family = f"{project.id}-{digest_of(program_digest(), log[0].at)}"
        stem = f"{family}-{digest_of(lesson.number, lesson.at, lesson.by, corpus.parse_version)}"
        return cls(workspace, project, lesson.number, corpus.document_count, family, stem)

    @property
    def file(self) -> Path:
        return self.workspace.home / FOLDER / f"{self.stem}-{self.document_count}.msgpack"

    def ready(self) -> Extraction | None:
        return _loaded(self.file)

    def earlier(self) -> Extraction | None:
        """Whichever was made last, to show while this one is worked out."""
        return next(filter(None, map(_loaded, self._files(self.family))), None)

    def get(self) -> Extraction:
        """If another process is making it, that is waited for."""
        if extraction := self.ready():
            return extraction
        with ExitStack() as stack:
            with suppress(OSError):  # With a full disk, the table is kept in memory only.
                stack.enter_context(self._lock())
            extraction = self.ready() or self._made(self.extractor())
        with _memory_lock:
            return _in_memory.setdefault(self.file, extraction)

    def prepare(self, latest: Snapshot, pause: Callable[[], None]) -> None:
        """Make the file, unless it is there or another process is making it."""
        with suppress(TimeoutError), self._lock().acquire(blocking=False):
            if not self.file.exists():
                self._made(replace(self._extractor_of(latest), pause=pause))

    def extractor(self) -> CorpusExtractor:
        return self._extractor_of(snapshot_of(self.workspace, self.project))

    def _extractor_of(self, snapshot: Snapshot) -> CorpusExtractor:
        if self.revision != self.project.revision:
            earlier = replace(self.project, revision=self.revision)
            snapshot = snapshot.once("lesson", partial(Snapshot, snapshot.workspace, earlier))
        return CorpusExtractor(
            self.workspace, self.project.corpus_id, snapshot.learner, snapshot.extractor
        )

    def _made(self, extractor: CorpusExtractor) -> Extraction:
        shorter = (e for e in map(_read, self._files(self.stem)) if e)
        begun = next((e for e in shorter if len(e.ids) <= self.document_count), Extraction())
        extraction = extractor.extend(begun, self.document_count)
        with suppress(OSError):
            outdated, draft = self._files(str(self.project.id)), self._beside("partial")
            draft.write_bytes(msgspec.msgpack.encode(extraction))
            for file in outdated:
                file.unlink(missing_ok=True)
            draft.replace(self.file)
        return extraction

    def _files(self, beginning: str) -> list[Path]:
        return sorted(self.file.parent.glob(f"{beginning}-*.msgpack"))

    def _beside(self, ending: str) -> Path:
        return self.file.with_name(f"{self.project.id}-table.{ending}")

    def _lock(self) -> FileLock:
        self.file.parent.mkdir(exist_ok=True)
        return FileLock(self._beside("lock"))


def forget_extractions(workspace: Workspace, project_id: int) -> None:
    for file in (workspace.home / FOLDER).glob(f"{project_id}-*"):
        file.unlink(missing_ok=True)


def _loaded(file: Path) -> Extraction | None:
    with _memory_lock:
        if file not in _in_memory and (extraction := _read(file)):
            _in_memory[file] = extraction
        return _in_memory.get(file)


def _read(file: Path) -> Extraction | None:
    try:
        return msgspec.msgpack.decode(file.read_bytes(), type=Extraction)
    except (OSError, msgspec.DecodeError):
        return None
