"""Mentions: the fillers that are confident enough, gathered under the trigger that found them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from patternsmith.extraction.events import Event, Filler
from patternsmith.extraction.findings import Findings
from patternsmith.extraction.nominations import Nominator, by_pattern
from patternsmith.index.corpus_index import ABSENT
from patternsmith.patterns.documents import Document

# A claim this confident stands even when another role claims the same thing more strongly.
INDEPENDENT_CONFIDENCE = 0.5


class _Kept(NamedTuple):
    nominator: Nominator
    phrase: int
    frame: int
    confidence: float
    reasons: dict[str, float]


def stated_mentions(
    findings: Findings, position: int, document: Document, threshold: float | None
) -> list[Event]:
    claims, own = findings.claims, findings.nominations[position]
    if any(findings.models):
        kept = _weighed(findings, own, threshold)
    else:
        found = (
            (claims.nominators[claims.nominator[n]], claims.phrase[n], claims.frame[n]) for n in own
        )
        kept = _unweighed(found, threshold)
    return _gathered(findings, position, document, kept)


def denied_mentions(
    denials: Findings, region: list[bool], document: Document, threshold: float | None
) -> list[Event]:
    found = (
        (nominator, phrase, frame)
        for matched in denials.matched
        for nominator in by_pattern(
            denials.index, denials.roles, matched, np.array(region), np.ones(1, bool)
        )
        for phrase, frame in zip(nominator.phrases, nominator.frames, strict=True)
    )
    return _gathered(denials, 0, document, _unweighed(found, threshold))


def _unweighed(found: Iterable[tuple[Nominator, int, int]], least: float | None) -> Iterator[_Kept]:
    for nominator, phrase, frame in found:
        if nominator.matched and (precision := nominator.matched[0].precision) >= (least or 0):
            yield _Kept(nominator, phrase, frame, precision, {})


def _weighed(findings: Findings, own: list[int], threshold: float | None) -> Iterator[_Kept]:
    """The claims above their role's threshold, with one role where two compete."""
    claims, by_row = findings.claims, defaultdict(list)
    for number in own:
        model = findings.models[claims.role[claims.row[number]]]
        if claims.frame[number] != ABSENT or (model and model.from_classes):
            by_row[claims.row[number]].append(number)
    taken: dict[tuple[int, int], set[int]] = {}
    for row in sorted(by_row, key=lambda row: -findings.confidence[row]):
        role, confidence = claims.role[row], float(findings.confidence[row])
        key, model = (claims.referent[row], findings.roles.predicate[role]), findings.models[role]
        least = (model.threshold if model else 0) if threshold is None else threshold
        if confidence < (INDEPENDENT_CONFIDENCE if key in taken else least):
            continue
        phrases, reasons = taken.setdefault(key, set()), findings.weighing.reasons(row)
        free = [
            _Kept(
                claims.nominators[claims.nominator[n]],
                claims.phrase[n],
                claims.frame[n],
                confidence,
                reasons,
            )
            for n in by_row[row]
            if claims.phrase[n] not in phrases
        ]
        phrases.update(kept.phrase for kept in free)
        # Every primary match states an event. Weaker evidence does so once, at its best place.
        scores, sentence = findings.sentence_scores, findings.index.phrase_sentence
        primary = [
            k for k in free if k.nominator.matched and k.nominator.matched[0].tier != "secondary"
        ]
        yield from (
            primary
            or sorted(free, key=lambda k: (k.frame == ABSENT, -scores[sentence[k.phrase]]))[:1]
        )


def _gathered(
    findings: Findings, position: int, document: Document, kept: Iterable[_Kept]
) -> list[Event]:
    """The fillers of each trigger together, and after them the class members."""
    index, roles, parse = findings.index, findings.roles, document.parse
    events: dict[tuple[bool, int, str], Event] = {}
    for nominator, number, frame_number, confidence, reasons in sorted(
        kept, key=lambda k: -k.confidence
    ):
        (predicate, role), phrase = (
            roles.names[nominator.role],
            parse.phrases[number - index.first_phrase[position]],
        )
        frame = (
            parse.frames[frame_number - index.first_frame[position]] if nominator.matched else None
        )
        listing = (
            h
            for h in roles.definitions.predicates[predicate][role]
            if roles.lexicon.members(h).has_head(phrase)
        )
        behind = nominator.matched[0].pattern.key if nominator.matched else f"class {next(listing)}"
        full = document.filler_for(phrase, roles.hints[nominator.role].names_taken)
        filler = Filler(
            role,
            document.text_of(full),
            full.start,
            full.end,
            round(confidence, 3),
            behind,
            reasons,
        )
        start, end = parse.sentences[(frame or phrase).sentence]
        new = Event(
            document.id, predicate, behind, filler.confidence, document.text[start:end], start, []
        )
        new.planned, new.negated = bool(frame and frame.planned), bool(frame and frame.negated)
        event = events.setdefault((frame is None, frame.start if frame else number, predicate), new)
        if all((other.start, other.role) != (filler.start, role) for other in event.fillers):
            event.fillers = sorted([*event.fillers, filler], key=lambda f: (f.start, f.role))
    return [events[key] for key in sorted(events)]
