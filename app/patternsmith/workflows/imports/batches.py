"""Cut the stream of an import's documents and problems into batches to parse."""

from collections.abc import Iterable, Iterator, Sequence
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
    items: Iterable[Document | Problem],
    identities: Identities,
    reported: int,
    first: Sequence[Document] = (),
) -> Iterator[Batch]:
    """A resumed import has already reported the problems among its first `reported` items.

    The `first` documents, which are among the items, go ahead. They count as items read only at
    their own places, so that a resumed import need not know which they were.
    """
    items_read = documents_read = 0
    for ahead in batched_by_size(map(identities.admit, first), _characters_to_parse):
        documents_read += len(ahead)
        yield Batch(ahead, [], items_read, documents_read)
    counted = {document.id for document in first}
    read = (item if isinstance(item, Problem) else identities.admit(item) for item in items)
    for run in batched_by_size(read, _characters_to_parse):
        admissions, problems = [], []
        for item in run:
            items_read += 1
            if isinstance(item, Problem):
                problems += [item] if items_read > reported else []
                continue
            documents_read += item.original_id not in counted
            counted.discard(item.original_id)
            admissions += [item] if item.document else []
            problems += [item.problem] if item.problem else []
        yield Batch(admissions, problems, items_read, documents_read)


def _characters_to_parse(item: Admission | Problem) -> int:
    return len(item.document.text) if isinstance(item, Admission) and item.document else 0
