"""Cut the stream of an import's documents and problems into batches to parse."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from patternsmith.intake.documents import Problem
from patternsmith.intake.identity import Admission, Identities
from patternsmith.language.batches import batched_by_size
from patternsmith.patterns.documents import Document


@dataclass(frozen=True)
class Batch:
    """A run of the stream: its new documents, what to report, and how far it reaches."""

    admissions: list[Admission]
    problems: list[Problem]
    items_read: int
    documents_read: int

    def texts(self) -> list[str]:
        return [admission.document.text for admission in self.admissions if admission.document]


def admitted_batches(
    items: Iterable[Document | Problem], identities: Identities, reported: int
) -> Iterator[Batch]:
    """A resumed import has already reported the problems among its first `reported` items."""
    read = (item if isinstance(item, Problem) else identities.admit(item) for item in items)
    items_read = documents_read = 0
    for run in batched_by_size(read, _characters_to_parse):
        admissions, problems = [], []
        for item in run:
            items_read += 1
            if isinstance(item, Problem):
                problems += [item] if items_read > reported else []
                continue
            documents_read += 1
            admissions += [item] if item.document else []
            problems += [item.problem] if item.problem else []
        yield Batch(admissions, problems, items_read, documents_read)


def _characters_to_parse(item: Admission | Problem) -> int:
    return len(item.document.text) if isinstance(item, Admission) and item.document else 0
