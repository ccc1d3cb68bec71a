"""The files of a corpus's index, and of the statistics that learners work out from it alone.

A folder's name holds all that its files depend on, so they never change and may be deleted.
"""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection

from patternsmith.store import corpora
from patternsmith.store.mapped_files import kept_in
from patternsmith.store.parses import Edition
from patternsmith.workflows.program import digest_of, program_digest

Result = TypeVar("Result")

FOLDER = "indexes"
# A project that has an open card may still be on the index before the latest.
KEPT_FOR_EACH_CORPUS = 2


class IndexFiles:
    def __init__(self, home: Path, db: Connection, edition: Edition, count: int, parser: str):
        # A restored backup may have other documents under the same corpus's id.
        documents = "\n".join(corpora.ids_and_digests(db, edition.corpus_id, count)).encode()
        version = digest_of(program_digest(), parser, edition.parse_version, documents)
        self.folder = home / FOLDER / str(edition.corpus_id) / f"{count}-{version}"

    def get(self, name: str, compute: Callable[[], Result], index: object = None) -> Result:
        return kept_in(self.folder / name, compute, index)

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def note_use(self) -> None:
        """Those of the corpus's other folders that were used longest ago are deleted."""
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            self.folder.touch()
            others = set(self.folder.parent.iterdir()) - {self.folder}
            newest_first = sorted(others, key=lambda folder: -folder.stat().st_mtime)
            for folder in newest_first[KEPT_FOR_EACH_CORPUS - 1 :]:
                shutil.rmtree(folder, ignore_errors=True)


def forget_indexes(home: Path, corpus_id: int) -> None:
    shutil.rmtree(home / FOLDER / str(corpus_id), ignore_errors=True)
