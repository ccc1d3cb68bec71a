"""One document's matches, each with the fillers that are confident enough to be kept."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from patternsmith.extraction.claims import Claims
from patternsmith.extraction.findings import CLEAR_CONFIDENCE, Findings
from patternsmith.index.corpus_index import ABSENT
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import NAME_WITHIN, NAMES, PERSON, Frame, Phrase

# A name that is this confident carries the other names of its list.
LEADS_A_LIST = 0.35


class Nominee(NamedTuple):
    """A phrase that was put forward for a role."""

    role: int
    phrase: Phrase
    filler: Phrase
    """What would be extracted for it: usually its fullest mention."""
    referent: int
    confidence: float
    claim: int
    """Its row in the claims."""
    nominator: int
    frame: int
    """The number of the frame in which it was found, or ABSENT."""


@dataclass(eq=False)
class Match:
    """One frame as an occurrence of one predicate, by however many approved patterns."""

    frame: Frame
    predicate: int
    approved: ApprovedPattern
    """A pattern that states the event, if any of them does."""
    kept: list[Nominee] = field(default_factory=list)
    doubted: list[Nominee] = field(default_factory=list)
    """Too doubtful to extract, though they still tell this occurrence from another."""


def find_mentions(
    findings: Findings, position: int, document: Document, threshold: float | None
) -> tuple[list[Match], list[Nominee]]:
    """The matches in order of the text, and the fillers that were found outside any match."""
    claims, roles, parse = findings.claims, findings.roles, document.parse
    first_frame = int(findings.index.first_frame[position])
    first_phrase = int(findings.index.first_phrase[position])
    matches: dict[tuple[int, int], Match] = {}
    for approved, frame in findings.matches[position]:
        for name in approved.mapping.predicates if approved.mapping else ():
            predicate = roles.predicates.index(name)
            new = Match(parse.frames[frame - first_frame], predicate, approved)
            match = matches.setdefault((frame, predicate), new)
            # A seed found it first, whatever wider pattern came later.
            is_first = approved.is_given and not match.approved.is_given
            if approved.states_event and (is_first or not match.approved.states_event):
                match.approved = approved

    loose: list[Nominee] = []
    role_of_phrase: dict[tuple[int, int], int] = {}
    role_of_filler: dict[tuple[int, str, int], int] = {}
    for number in _in_turn(findings, position):
        row = int(claims.row[number])
        role, phrase = int(claims.role[row]), parse.phrases[claims.phrase[number] - first_phrase]
        filler = document.filler_for(phrase, roles.hints[role].names_taken)
        referent, confidence = int(claims.referent[row]), float(findings.confidence[number])
        nominee = Nominee(
            role,
            phrase,
            filler,
            referent,
            confidence,
            row,
            int(claims.nominator[number]),
            int(claims.frame[number]),
        )
        model, predicate = findings.models[role], int(roles.predicate[role])
        least = (model.threshold if model else 0) if threshold is None else threshold
        # One thing has one role in a predicate, unless another mention of it clearly has another.
        of_phrase = role_of_phrase.setdefault((int(claims.phrase[number]), predicate), role)
        # A title and its name are one referent, and yet two fillers.
        of_filler = role_of_filler.setdefault((referent, filler.name_class, predicate), role)
        rivalled = of_phrase != role or (of_filler != role and confidence < CLEAR_CONFIDENCE)
        kept = confidence >= least and not rivalled
        if nominee.frame != ABSENT:
            match = matches[nominee.frame, predicate]
            kept |= (
                not rivalled and threshold is None and _is_listed_with(nominee, match.kept, claims)
            )
            (match.kept if kept else match.doubted).append(nominee)
        elif (
            kept
            and model
            and (model.from_classes or claims.nominators[nominee.nominator].is_taught)
        ):
            loose.append(nominee)
    return [matches[key] for key in sorted(matches)], loose


def _in_turn(findings: Findings, position: int) -> list[int]:
    """A document's nominations, the most confident first."""
    claims, own = findings.claims, findings.nominations[position]
    # A class word or a likely name is too little to hang a required role on. And a claim that
    # rests on a title is for that title alone, though it shares its holder's other mentions.
    in_titles = {claims.row[n] for n in own if claims.nominators[claims.nominator[n]].is_from_title}
    usable = (
        n
        for n in own
        if claims.frame[n] != ABSENT
        or not (findings.roles.required[claims.role[claims.row[n]]] or claims.row[n] in in_titles)
    )
    return sorted(usable, key=lambda number: -findings.confidence[number])


def _is_listed_with(nominee: Nominee, kept: list[Nominee], claims: Claims) -> bool:
    """In "Lee and Ruiz resigned", the second name is as sure as the first."""
    nominator = claims.nominators[nominee.nominator]
    is_plain_slot = not (nominator.is_from_title or nominator.slot.endswith(NAME_WITHIN))
    return is_plain_slot and any(
        other.nominator == nominee.nominator
        and other.confidence >= LEADS_A_LIST
        and nominee.filler.name_class == other.filler.name_class in NAMES
        for other in kept
    )


def same_thing(one: Nominee, other: Nominee) -> bool:
    ours, theirs = one.filler, other.filler
    if ours.name_class in NAMES and theirs.name_class in NAMES and ours.name_class == PERSON:
        # The parser has linked the names of one person, and left a father and son apart.
        return one.referent == other.referent
    # "a Danish woman and a Swiss woman"
    is_listed = one.frame != ABSENT and (one.frame, one.nominator) == (other.frame, other.nominator)
    if is_listed and ours.term != theirs.term:
        return False
    if one.referent == other.referent or not (ours.name_class or theirs.name_class):
        return one.referent == other.referent or ours.head == theirs.head
    return ours.term == theirs.term


def shares_party(ours: Sequence[Nominee], theirs: Sequence[Nominee]) -> bool:
    named = (nominee for nominee in ours if nominee.filler.name_class in NAMES)
    return any(a.role == b.role and same_thing(a, b) for a in named for b in theirs)


def by_role(nominees: list[Nominee]) -> dict[int, list[Nominee]]:
    grouped = defaultdict(list)
    for nominee in nominees:
        grouped[nominee.role].append(nominee)
    return dict(grouped)
