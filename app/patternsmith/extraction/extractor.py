"""A pattern base at work on parsed documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from patternsmith.extraction import relevance
from patternsmith.extraction.events import Event, Filler, merge
from patternsmith.extraction.evidence import (
    Nomination,
    Role,
    class_evidence,
    gather_evidence,
    pattern_evidence,
)
from patternsmith.patterns.base import PatternBase
from patternsmith.patterns.documents import Document
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.matching import Match, Matcher

# A claim this confident stands even when another role claims the same thing more strongly.
INDEPENDENT_CONFIDENCE = 0.5
REASONS_KEPT = 5


class Extractor:
    def __init__(self, base: PatternBase, *, threshold: float | None = None) -> None:
        """`threshold` is the least confidence of a filler, in place of the base's own."""
        self.base = base
        self.threshold = threshold
        self.lexicon = Lexicon(base.classes)
        self.matcher = Matcher([approved.pattern for approved in base.patterns], self.lexicon)
        self.keys = [approved.pattern.key for approved in base.patterns]
        self.models = {(model.predicate, model.role): model for model in base.weights.fillers}
        self.hints = {(p, r): self.lexicon.members(*base.predicates[p][r]) for p, r in base.roles}
        self.largest_support = max((approved.support for approved in base.patterns), default=0)

    def read(self, document: Document) -> "Reading":
        return Reading(self, document)


@dataclass(frozen=True, slots=True)
class Verdict:
    confidence: float
    reasons: dict[str, float]


class Reading:
    """What a base makes of one document."""

    def __init__(self, extractor: Extractor, document: Document) -> None:
        self.document = document
        self._extractor = extractor
        self._patterns = extractor.base.patterns
        self._weights = extractor.base.weights
        self._all_matches = list(extractor.matcher.matches(document.parse, negated=True))

    @cached_property
    def relevance(self) -> float:
        places = {m.pattern for m in self._all_matches if not m.frame.negated}
        matched = [a for p in sorted(places) if (a := self._patterns[p]).tier != "secondary"]
        if self._weights.documents is None:
            return relevance.by_patterns(matched, self._extractor.largest_support)
        return relevance.by_words(matched, set().union(*self._sentence_words), self._weights)

    @property
    def relevant(self) -> bool:
        return self.relevance >= relevance.RELEVANT

    @cached_property
    def relevant_sentences(self) -> list[bool]:
        on_topic = self.relevance >= relevance.LEAST_RELEVANCE_FOR_SENTENCES
        return [on_topic and score > 0 for score in self._sentence_scores]

    @cached_property
    def matches(self) -> list[Match]:
        """The matches that count: not negated and, if secondary, in a relevant sentence."""
        return [m for m in self._all_matches if not m.frame.negated and self._fires(m)]

    @cached_property
    def claims(self) -> dict[tuple[int, Role], list[Nomination]]:
        claims = defaultdict(list)
        for nomination in [*self._nominations(self.matches), *self._class_members()]:
            claims[self._referents[nomination.phrase], nomination.role].append(nomination)
        return claims

    def evidence(self) -> Iterator[dict[str, float]]:
        """For each of `claims`, in order."""
        hints = self._extractor.hints
        return gather_evidence(
            self.document, self.claims, hints, self._sentence_scores, self._referents
        )

    def events(self, *, negated: bool = False) -> list[Event]:
        kept = list(self._weighed()) if self._extractor.models else self._unweighed(self.matches)
        if negated:
            kept += self._unweighed(
                m for m in self._all_matches if m.frame.negated and self._fires(m)
            )
        return merge(self._mentions(kept))

    @cached_property
    def _sentence_words(self) -> list[set[str]]:
        return self.document.sentence_words()

    @cached_property
    def _sentence_scores(self) -> list[float]:
        if (classifier := self._weights.sentences) is None:
            return [1.0] * len(self.document.parse.sentences)
        return [classifier.score(words) for words in self._sentence_words]

    @cached_property
    def _referents(self) -> list[int]:
        return self.document.referents()

    def _fires(self, match: Match) -> bool:
        return self._is_primary(match) or self.relevant_sentences[match.frame.sentence]

    def _is_primary(self, match: Match | None) -> bool:
        return match is not None and self._patterns[match.pattern].tier != "secondary"

    def _is_extractable(self, place: int) -> bool:
        return not self.document.full_mention(self.document.parse.phrases[place]).pronoun

    def _nominations(self, matches: Iterable[Match]) -> Iterator[Nomination]:
        phrases = self.document.parse.phrases
        for match in matches:
            if (mapping := self._patterns[match.pattern].mapping) is None:
                continue
            for slot, predicate, role, _ in mapping.assignments:
                allowed = self._extractor.lexicon.members(*mapping.only.get(slot, "*"))
                source = pattern_evidence(slot, self._extractor.keys[match.pattern])
                for place in match.slots.get(slot, ()):
                    if self._is_extractable(place) and allowed.has_phrase(phrases[place]):
                        yield Nomination((predicate, role), place, source, match)

    def _class_members(self) -> Iterator[Nomination]:
        for role, model in self._extractor.models.items():
            members = self._extractor.hints[role]
            if not (model.from_classes and members.words):
                continue
            for place, phrase in enumerate(self.document.parse.phrases):
                in_region = self.relevant_sentences[phrase.sentence]
                if in_region and members.has_head(phrase) and self._is_extractable(place):
                    yield Nomination(role, place, class_evidence(role[1]), None)

    def _unweighed(self, matches: Iterable[Match]) -> list[tuple[Nomination, Verdict]]:
        return [
            (nomination, Verdict(precision, {}))
            for match in matches
            if (precision := self._patterns[match.pattern].precision)
            >= (self._extractor.threshold or 0)
            for nomination in self._nominations([match])
        ]

    def _weighed(self) -> Iterator[tuple[Nomination, Verdict]]:
        """The claims above their role's threshold, with one role where two compete."""
        verdicts = {
            key: self._verdict(key[1], evidence)
            for key, evidence in zip(self.claims, self.evidence(), strict=True)
        }
        taken: dict[tuple[int, str], set[int]] = {}
        for key in sorted(verdicts, key=lambda key: -verdicts[key].confidence):
            (referent, role), verdict = key, verdicts[key]
            contested = (referent, role[0]) in taken
            least = INDEPENDENT_CONFIDENCE if contested else self._threshold(role)
            if verdict.confidence >= least:
                phrases = taken.setdefault((referent, role[0]), set())
                free = [n for n in self.claims[key] if n.phrase not in phrases]
                phrases.update(n.phrase for n in free)
                yield from ((nomination, verdict) for nomination in self._worth_stating(free))

    def _threshold(self, role: Role) -> float:
        if self._extractor.threshold is not None:
            return self._extractor.threshold
        return model.threshold if (model := self._extractor.models.get(role)) else 0

    def _verdict(self, role: Role, evidence: dict[str, float]) -> Verdict:
        weights = model.evidence if (model := self._extractor.models.get(role)) else {}
        parts = {str(name): value * weights.get(name, 0) for name, value in evidence.items()}
        weightiest = sorted(parts, key=lambda name: -abs(parts[name]))[:REASONS_KEPT]
        confidence = self.relevance * relevance.logistic(sum(parts.values()))
        return Verdict(confidence, {name: round(parts[name], 2) for name in weightiest})

    def _worth_stating(self, claim: list[Nomination]) -> list[Nomination]:
        """Every primary match states an event. Weaker evidence does so once, at its best place."""
        phrases = self.document.parse.phrases
        return [n for n in claim if self._is_primary(n.match)] or sorted(
            claim,
            key=lambda n: (n.match is None, -self._sentence_scores[phrases[n.phrase].sentence]),
        )[:1]

    def _mentions(self, kept: list[tuple[Nomination, Verdict]]) -> Iterator[Event]:
        """The fillers of each trigger together, and after them the class members."""
        groups: dict[tuple[bool, int, str], list[tuple[Nomination, Verdict]]] = defaultdict(list)
        for nomination, verdict in kept:
            match = nomination.match
            place = match.frame.start if match else nomination.phrase
            groups[match is None, place, nomination.role[0]].append((nomination, verdict))
        for key in sorted(groups):
            yield self._event(groups[key])

    def _event(self, group: list[tuple[Nomination, Verdict]]) -> Event:
        fillers: dict[tuple[int, str], Filler] = {}
        for nomination, verdict in sorted(group, key=lambda pair: -pair[1].confidence):
            filler = self._filler(nomination, verdict)
            fillers.setdefault((filler.start, filler.role), filler)
        best, (first, _) = next(iter(fillers.values())), group[0]
        frame = first.match.frame if first.match else None
        parse = self.document.parse
        start, end = parse.sentences[(frame or parse.phrases[first.phrase]).sentence]
        return Event(
            doc=self.document.id,
            predicate=first.role[0],
            pattern=best.pattern,
            confidence=best.confidence,
            sentence=self.document.text[start:end],
            sentence_start=start,
            fillers=[fillers[key] for key in sorted(fillers)],
            planned=bool(frame and frame.planned),
            negated=bool(frame and frame.negated),
        )

    def _filler(self, nomination: Nomination, verdict: Verdict) -> Filler:
        (predicate, role), match = nomination.role, nomination.match
        phrase = self.document.parse.phrases[nomination.phrase]
        full = self.document.filler_for(phrase, self._extractor.hints[nomination.role].names_taken)
        if match:
            behind = self._extractor.keys[match.pattern]
        else:
            hints = self._extractor.base.predicates[predicate][role]
            members = self._extractor.lexicon.members
            behind = f"class {next(name for name in hints if members(name).has_head(phrase))}"
        text, confidence = self.document.text_of(full), round(verdict.confidence, 3)
        return Filler(role, text, full.start, full.end, confidence, behind, verdict.reasons)
