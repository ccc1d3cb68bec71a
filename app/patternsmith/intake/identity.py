"""Which documents are new, and under which id each is kept."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from patternsmith.intake.documents import Problem
from patternsmith.patterns.documents import Document


def digest(text: str) -> str:
    """32 hexadecimal digits that stand for exactly this text."""
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).hexdigest()


@dataclass(frozen=True)
class Admission:
    """`document` bears the id to store it under, and is None if it is held already."""

    document: Document | None
    original_id: str
    digest: str
    problem: Problem | None = None


class Identities:
    """The documents that a corpus holds, as (original id, digest, stored id)."""

    def __init__(self, held: Iterable[tuple[str, str, str]] = ()) -> None:
        self._held: set[tuple[str, str]] = set()
        self._taken: set[str] = set()
        for original_id, text_digest, stored_id in held:
            self._held.add((original_id, text_digest))
            self._taken.add(stored_id)

    def admit(self, document: Document) -> Admission:
        """Skip the same text under the same id. Keep another text under a new, stable id."""
        text_digest = digest(document.text)
        if (document.id, text_digest) in self._held:
            return Admission(None, document.id, text_digest)
        stored_id = document.id
        while stored_id in self._taken:
            stored_id += f"~{text_digest[:8]}"
        self._held.add((document.id, text_digest))
        self._taken.add(stored_id)
        if stored_id == document.id:
            return Admission(document, document.id, text_digest)
        problem = Problem(
            document.source.origin,
            f'Another text already has the id "{document.id}". This one is kept as "{stored_id}".',
        )
        return Admission(replace(document, id=stored_id), document.id, text_digest, problem)


def distinct(items: Iterable[Document | Problem]) -> Iterator[Document | Problem]:
    """Give documents the ids that an import into an empty corpus would give them."""
    identities = Identities()
    for item in items:
        if isinstance(item, Problem):
            yield item
            continue
        admission = identities.admit(item)
        yield from filter(None, (admission.problem, admission.document))
