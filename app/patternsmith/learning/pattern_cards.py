"""From a proposed pattern to its card: slots, examples, counts and explanation."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from patternsmith.index.arrays import Flags, Floats, Ints, best_first, random_for
from patternsmith.index.corpus_index import Hits
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.examples import document_names, draw, frame_examples
from patternsmith.learning.suggestions import suggest_from_earlier_mappings
from patternsmith.patterns.base import ApprovedPattern, Tier
from patternsmith.patterns.frames import DATE, NAME_CLASSES
from patternsmith.patterns.lexicon import Classes, Lexicon
from patternsmith.patterns.pattern import ANYTHING, Kind, Mapping, Pattern, slot_order
from patternsmith.patterns.wording import in_words
from patternsmith.project.cards import MAX_EXAMPLES, MAX_SLOTS, CardSlot, NewClass, PatternCard
from patternsmith.project.state import ProjectState

# The share of matches that must fill an optional slot for the card to show it.
USEFUL_SLOT_SHARE = 0.08
USUAL_CLASS_SHARE = 0.5
NARROWING_SHARE = 0.1
NAMED_ON_CARD = 3


@dataclass(frozen=True)
class Proposal:
    pattern: Pattern
    scores: dict[str, float] = field(default_factory=dict)
    new_class: NewClass | None = None
    candidate: Pattern | None = None
    suggestion: Mapping | None = None
    kind: Kind = "event"
    unlikely: bool = False
    tier: Tier | None = None
    slots: tuple[str, ...] | None = None
    """The slots to ask about; unset, the useful ones."""

    def classes_with(self, classes: Classes) -> Classes:
        new = self.new_class
        return classes | {new.name: new.members} if new else classes


@dataclass(frozen=True)
class CardMaker:
    corpus: Corpus
    state: ProjectState
    approved: list[tuple[ApprovedPattern, Hits]]
    covered: Flags
    relevance: Floats

    def card(self, proposal: Proposal, hits: Hits) -> PatternCard:
        index, pattern = self.corpus.index, proposal.pattern
        lexicon = Lexicon(proposal.classes_with(self.state.classes))
        names = proposal.slots or self._useful_slots(pattern, hits, lexicon)
        slots = [self._describe_slot(name, pattern, hits, lexicon) for name in names]
        random = random_for(self.state.settings.random_seed, pattern.key)
        stories = index.story[index.frame_document[hits.frames]]
        shown = draw(hits.frames, stories, MAX_EXAMPLES, random)
        new = hits.stories[~self.covered[hits.stories]]
        likeliest = new[np.argsort(-self.relevance[new].round(4), kind="stable")[:NAMED_ON_CARD]]
        suggestion = proposal.suggestion
        if not (suggestion or proposal.unlikely):
            earlier = suggest_from_earlier_mappings(pattern, slots, self.state, lexicon)
            suggestion = earlier and earlier.model_copy(update={"kind": proposal.kind})
        return PatternCard(
            pattern=pattern,
            slots=slots,
            examples=frame_examples(self.corpus, hits, shown, names),
            matches=len(hits.frames),
            documents=index.document_count(hits.stories),
            new_documents=index.document_count(new),
            scores={name: round(float(score), 3) for name, score in proposal.scores.items()},
            suggestion=suggestion,
            suggested_kind=proposal.kind,
            unlikely=proposal.unlikely,
            tier=proposal.tier,
            new_class=proposal.new_class,
            led_by=self._led_by(hits),
            adds=document_names(self.corpus, likeliest.tolist()),
            candidate=proposal.candidate,
        )

    def _useful_slots(self, pattern: Pattern, hits: Hits, lexicon: Lexicon) -> tuple[str, ...]:
        """The constrained slots, then those most often filled, by what a role wants above all."""
        index = self.corpus.index
        hints = {h for roles in self.state.predicates.values() for hs in roles.values() for h in hs}
        phrases = index.fill_phrase[hits.fills]
        wanted = index.fits(phrases, lexicon.members(*sorted(hints)))
        is_date = index.name_class[phrases] == index.number(DATE)
        weights = np.where(wanted, 2.0, np.where(is_date | index.unresolved[phrases], 0.0, 0.5))
        # The extra frames keep a slot that one or two matches happen to fill off the card.
        shares = np.bincount(index.fill_slot[hits.fills], weights) / (len(hits.frames) + 10)
        optional = index.texts(best_first(np.where(shares >= 2 * USEFUL_SLOT_SHARE, shares, 0)))
        chosen = list(dict.fromkeys([*pattern.slots, *optional]))[:MAX_SLOTS]
        return tuple(sorted(chosen, key=slot_order))

    def _describe_slot(self, name: str, pattern: Pattern, hits: Hits, lexicon: Lexicon) -> CardSlot:
        index = self.corpus.index
        fills = index.fills_in(hits, name)
        shares = self._class_shares(index.fill_phrase[fills], lexicon)
        usual = pattern.slots.get(name, ANYTHING)
        if usual == ANYTHING and shares and shares[0][1] >= USUAL_CLASS_SHARE:
            usual = shares[0][0]
        narrowings = [c for c, share in shares if NARROWING_SHARE <= share < 1]
        return CardSlot(name=name, usual=usual, narrowings=narrowings)

    def _class_shares(self, phrases: Ints, lexicon: Lexicon) -> list[tuple[str, float]]:
        index = self.corpus.index
        counts = Counter(
            {
                name: int(index.fits(phrases, lexicon.members(name)).sum())
                for name in (*NAME_CLASSES, *self.state.classes)
            }
        )
        return [(name, count / len(phrases)) for name, count in counts.most_common() if count]

    def _led_by(self, hits: Hits) -> list[str]:
        """The approved patterns that share most documents with these matches."""
        matched = np.zeros(self.corpus.index.size, bool)
        matched[hits.stories] = True
        shared = np.array([matched[other.stories].sum() for _, other in self.approved], float)
        leaders = list(best_first(shared))[:NAMED_ON_CARD]
        return [in_words(self.approved[place][0].pattern, self.state.classes) for place in leaders]
