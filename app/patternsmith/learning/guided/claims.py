"""What the approved patterns and the classes claim, with the evidence of `extraction.evidence`."""

from dataclasses import dataclass

import numpy as np

from patternsmith.extraction.evidence import ONE_OFF_CLASSES, SENTENCE_SCORE_RANGE, Evidence
from patternsmith.index.arrays import Flags, Floats, Ints, Sparse, distinct_rows, incidence
from patternsmith.index.corpus_index import NOTHING, CorpusIndex
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.guided.focus import Focus
from patternsmith.patterns.lexicon import Members
from patternsmith.patterns.pattern import Pattern


@dataclass(frozen=True)
class Source:
    """A mapped slot of an approved pattern or, with no pattern, the classes of a role."""

    name: str
    role: int
    phrases: Ints
    """Local places."""
    pattern: Pattern | None = None
    specificity: float = 0.0
    """The log of how much more than half of the pattern's frames lie in relevant sentences."""


@dataclass(frozen=True)
class RoleFit:
    """How the phrases in focus fit what each role lists. The arrays are role by phrase."""

    predicate: Ints
    hints: list[Members]
    member: Flags
    fitting_name: Flags


def role_fit(focus: Focus, predicates: list[str], hints: list[Members]) -> RoleFit:
    index, shape = focus.index, (len(hints), len(focus.phrases))
    name_class = index.name_class[focus.phrases]
    member = [index.fits(focus.phrases, members.only_words) for members in hints]
    fitting = [index.is_among(name_class, m.name_classes) for m in hints]
    return RoleFit(
        predicate=np.array([predicates.index(name) for name in predicates], int),
        hints=hints,
        member=np.array(member, bool).reshape(shape),
        fitting_name=np.array(fitting, bool).reshape(shape),
    )


class Surroundings:
    """The facts about each phrase that no decision changes."""

    def __init__(self, index: CorpusIndex) -> None:
        count = len(index.head)
        triggers = index.trigger[index.fill_frame]
        firsts, contexts = distinct_rows(triggers, index.fill_slot)
        self.context_trigger, self.context_slot = triggers[firsts], index.fill_slot[firsts]
        self.contexts = incidence(index.referent[index.fill_phrase], contexts, (count, len(firsts)))
        self.is_modifier = np.zeros(count, bool)
        self.is_modifier[index.fill_phrase[index.fill_slot == index.number("mod")]] = True
        one_off = np.isin(index.name_class, index.numbers(ONE_OFF_CLASSES))
        self.word = np.where(one_off, index.name_class, index.head)
        self.position = index.phrase_sentence - index.first_sentence[index.phrase_document]


def surroundings(corpus: Corpus) -> Surroundings:
    return corpus.remember("surroundings", None, lambda: Surroundings(corpus.index))


class Claims:
    """One row for each referent and role that some source nominates, sorted by both."""

    def __init__(
        self, corpus: Corpus, focus: Focus, fit: RoleFit, sources: list[Source], sentences: Floats
    ) -> None:
        self.sources = sources
        self._focus, self._index, self._around = focus, corpus.index, surroundings(corpus)
        source = np.repeat(np.arange(len(sources)), [len(s.phrases) for s in sources])
        nominee = np.concatenate([source[:0], *(s.phrases for s in sources)])
        role = np.array([s.role for s in sources], int)[source]
        by_pattern = np.array([s.pattern is not None for s in sources], bool)[source]
        firsts, self._row = distinct_rows(focus.referent[nominee], role)

        self.count = len(firsts)
        self.referent: Ints = focus.referent[nominee[firsts]]
        self.role: Ints = role[firsts]
        self.relevance: Floats = focus.relevance[self.referent]
        self.first_mention: Ints = focus.phrases[self.referent]
        self.document: Ints = self._index.phrase_document[self.first_mention]
        self.word: Ints = self._around.word[self.first_mention]
        self.contexts: Sparse = self._around.contexts[self.first_mention]
        self.by_source: Sparse = incidence(self._row, source, (self.count, len(sources)))

        matched, _ = distinct_rows(self._row[by_pattern], nominee[by_pattern])
        self.matches = np.bincount(self._row[by_pattern][matched], minlength=self.count)
        phrases = focus.phrases[nominee]
        scores = sentences[self._index.phrase_sentence[phrases]]
        worst_first = np.lexsort((scores, by_pattern, self._row))
        best = worst_first[np.cumsum(np.bincount(self._row, minlength=self.count)) - 1]
        self.best_phrase: Ints = phrases[best]
        self.best_source: Ints = source[best]
        evidence = self._of_referents(fit) | self._of_nominations(phrases, scores)
        self.evidence: Floats = np.column_stack([evidence[name] for name in Evidence]).astype(float)

    def _of_referents(self, fit: RoleFit) -> dict[Evidence, Floats | Flags]:
        member = fit.member[self.role, self.referent]
        fitting_name = fit.fitting_name[self.role, self.referent]
        named = self._index.name_class[self.first_mention] != NOTHING
        specific = np.array([members.is_specific for members in fit.hints], bool)[self.role]
        has_words = np.array([bool(members.words) for members in fit.hints], bool)[self.role]
        _, in_predicate = distinct_rows(self.referent, fit.predicate[self.role])
        all_matches = np.bincount(in_predicate, self.matches)[in_predicate]
        _, in_role = distinct_rows(self.document, self.role)
        position = self._around.position[self.first_mention]
        return {
            Evidence.BASELINE: np.ones(self.count),
            Evidence.PATTERN: self.matches > 0,
            Evidence.SEVERAL_MATCHES: np.log(np.maximum(self.matches, 1)),
            Evidence.MEMBER: member,
            Evidence.FITTING_NAME: fitting_name,
            Evidence.OTHER_NAME: named & specific & ~fitting_name & ~member,
            Evidence.NOT_A_NAME: ~named & specific & ~has_words,
            Evidence.OTHER_ROLE: (all_matches - self.matches) / np.maximum(all_matches, 1),
            Evidence.OPENING: position == 0,
            Evidence.LATE: np.log1p(position),
            Evidence.OFTEN: np.log(np.bincount(self._focus.referent)[self.referent]),
            Evidence.CROWDED: np.log(np.bincount(in_role)[in_role]),
        }

    def _of_nominations(self, phrases: Ints, scores: Floats) -> dict[Evidence, Floats | Flags]:
        low, high = SENTENCE_SCORE_RANGE
        best_sentence = np.full(self.count, low)
        np.maximum.at(best_sentence, self._row, np.minimum(scores, high))
        return {
            Evidence.SENTENCE: best_sentence,
            Evidence.MODIFIER: ~self._any(~self._around.is_modifier[phrases]),
            Evidence.DESCRIBED: self._any(self._index.described[phrases]),
        }

    def _any(self, flags: Flags) -> Flags:
        return np.bincount(self._row[flags], minlength=self.count) > 0

    def rows_of(self, referents: Ints, roles: Ints) -> tuple[Ints, Flags]:
        """The rows of those (local referent, role) pairs that are claimed, and which those are."""
        span = int(max(self.role.max(initial=0), roles.max(initial=0))) + 1
        ours, theirs = self.referent * span + self.role, referents * span + roles
        found = np.isin(theirs, ours)
        return np.searchsorted(ours, theirs[found]), found
