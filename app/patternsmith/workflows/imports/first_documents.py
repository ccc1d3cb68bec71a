"""Choose the documents to parse first, so that a project that is waiting can start on them."""

from patternsmith.patterns.documents import Document
from patternsmith.patterns.lexicon import Lexicon, Members
from patternsmith.project.state import ProjectState
from patternsmith.store.search.query import Query
from patternsmith.store.search.terms import terms_in
from patternsmith.workflows.review.catching_up import FIRST_CHARACTERS, FIRST_DOCUMENTS

# A document any longer would leave little room for others.
_MOST_CHARACTERS = FIRST_CHARACTERS // 20


class FirstDocuments:
    """Half of them hold the words of a seed. A learner needs the other half to tell them from."""

    def __init__(self, projects: list[ProjectState]) -> None:
        self._seeds = [seed for project in projects for seed in _words_of_seeds(project)]
        self._seen: set[str] = set()
        self._with_words, self._without = _Half(), _Half()

    def consider(self, document: Document) -> None:
        """Call it with each document in the order of the files."""
        if not self._seeds or (self._with_words.is_full and self._without.is_full):
            return
        # Of two texts with one id, the earlier keeps it, and so must be stored first.
        if document.id not in self._seen and len(document.text) <= _MOST_CHARACTERS:
            terms = set(terms_in(document.text))
            holds = any(all(terms & choices for choices in seed) for seed in self._seeds)
            (self._with_words if holds else self._without).offer(document)
        self._seen.add(document.id)

    def chosen(self) -> list[Document]:
        """None, if all would be among the first anyway."""
        halves = self._with_words, self._without
        if not any(half.is_full for half in halves):
            return []
        return [document for half in halves for document in half.documents]


class _Half:
    def __init__(self) -> None:
        self.documents: list[Document] = []
        self.is_full = False
        self._characters = 0

    def offer(self, document: Document) -> None:
        if 2 * self._characters >= FIRST_CHARACTERS or 2 * len(self.documents) >= FIRST_DOCUMENTS:
            self.is_full = True
        else:
            self.documents.append(document)
            self._characters += len(document.text)


def _words_of_seeds(project: ProjectState) -> list[list[set[str]]]:
    """For each pattern and each of its parts that only words can fill, the terms of those words."""
    lexicon = Lexicon(project.classes)
    approved = project.approved.values()
    patterns = [a.pattern for a in approved if a.states_event] or [a.pattern for a in approved]
    parts = ([*map(lexicon.members, (p.trigger, *p.slots.values()))] for p in patterns)
    seeds = (
        [_terms(m) for m in members if not (m.anything or m.name_classes)] for members in parts
    )
    return list(filter(None, seeds))


def _terms(members: Members) -> set[str]:
    """Of "step down" only the first word counts, since a particle can stand anywhere."""
    return {term for word in members.words for forms in Query(word).words[:1] for term in forms}
