"""What a project's patterns find in its corpus, worked out on demand and once for each revision.

The worker's step never waits for any of this.
"""

import threading
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, proxy

from cachetools import LRUCache

from patternsmith.extraction.extractor import Extractor
from patternsmith.memo import Memo
from patternsmith.patterns.base import ApprovedPattern, Tier
from patternsmith.patterns.pattern import Pattern
from patternsmith.project.cards import MAX_EXAMPLES, Example, NewClass, PatternCard
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.projects.lifecycle import state_of
from patternsmith.workflows.review.stepping import learner_of
from patternsmith.workflows.workspace import Workspace

if TYPE_CHECKING:
    from patternsmith.index.corpus_index import Hits
    from patternsmith.learning.learner import Learner

PROJECTS_KEPT = 4
RESULTS_KEPT = 3000

_kept: WeakKeyDictionary[Workspace, LRUCache[int, "Snapshot"]] = WeakKeyDictionary()
_lock = threading.Lock()


def snapshot_of(workspace: Workspace, project: ProjectRow) -> "Snapshot":
    with _lock:
        kept = _kept.setdefault(workspace, LRUCache(PROJECTS_KEPT))
        if project.id not in kept or kept[project.id].project != project:
            kept[project.id] = Snapshot(proxy(workspace), project)
        return kept[project.id]


class Snapshot:
    """A project at one revision. `once(key, compute)` keeps a result for as long as it lasts."""

    def __init__(self, workspace: Workspace, project: ProjectRow) -> None:
        self.workspace = workspace
        self.project = project
        self.state = state_of(workspace, project)
        self.once = Memo(RESULTS_KEPT).get

    @cached_property
    def learner(self) -> "Learner":
        return learner_of(self.workspace, self.project)

    @cached_property
    def extractor(self) -> Extractor:
        return Extractor(self.learner.base())

    def hits(
        self, pattern: Pattern, tier: Tier | None = None, new_class: NewClass | None = None
    ) -> "Hits":
        from patternsmith.learning.pattern_cards import Proposal

        return self.learner.hits_of(Proposal(pattern, tier=tier, new_class=new_class))

    def document_count(self, hits: "Hits") -> int:
        return self.learner.index.document_count(hits.stories)

    def tier_of(self, approved: ApprovedPattern) -> Tier:
        """As the analyst set it or, failing that, as the base has it."""
        learned = self.once(
            "tiers", lambda: {a.pattern.key: a.tier for a in self.extractor.base.patterns}
        )
        return approved.tier or learned.get(approved.pattern.key) or "primary"

    def card_for(self, pattern: Pattern) -> PatternCard:
        return self.once(("card", pattern.key), lambda: self.learner.card_for(pattern))

    def recount(self, card: PatternCard, example_count: int = MAX_EXAMPLES) -> PatternCard:
        """A card whose pattern, class or tier was changed, with its own counts and examples."""
        hits = self.hits(card.pattern, card.tier, card.new_class)
        slots = [slot.name for slot in card.slots]
        new = hits.stories[~self.learner.covered[hits.stories]]
        counts = {
            "examples": self.sample(card.pattern, hits, slots, example_count),
            "matches": len(hits.frames),
            "documents": self.document_count(hits),
            "new_documents": self.learner.index.document_count(new),
        }
        return card.model_copy(update=counts)

    def sample(
        self, pattern: Pattern, hits: "Hits", slots: Collection[str], count: int
    ) -> list[Example]:
        """A fair sample of the matches. A larger one begins with the smaller."""
        from patternsmith.index.arrays import random_for
        from patternsmith.learning.examples import draw, frame_examples

        index = self.learner.index
        random = random_for(self.state.settings.random_seed, pattern.key)
        stories = index.story[index.frame_document[hits.frames]]
        shown = draw(hits.frames, stories, count, random)
        return frame_examples(self.learner.corpus, hits, shown, slots)

    def matches(self, hits: "Hits", slots: Collection[str], start: int, end: int) -> list[Example]:
        """These of all the matches, in the corpus's order."""
        from patternsmith.learning.examples import frame_examples

        return frame_examples(self.learner.corpus, hits, hits.frames[start:end], slots)
