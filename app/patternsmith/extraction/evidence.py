"""The named pieces of evidence that a filler's confidence rests on."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from math import log, log1p, sqrt

from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import MONEY, PERSON
from patternsmith.patterns.lexicon import Members
from patternsmith.patterns.matching import Match


class Evidence(StrEnum):
    BASELINE = "baseline"
    PATTERN = "a pattern matches it"
    SEVERAL_MATCHES = "patterns match it more than once"
    MEMBER = "it is in a class of the role"
    FITTING_NAME = "it is the role's kind of name"
    OTHER_NAME = "it is another kind of name"
    NOT_A_NAME = "the role takes names, and it is none"
    OTHER_ROLE = "patterns give it another role"
    SENTENCE = "its sentence reads like an event"
    OPENING = "the first sentence mentions it"
    LATE = "it is first mentioned late"
    OFTEN = "it is mentioned often"
    MODIFIER = "it only modifies another noun"
    DESCRIBED = "it is a name with a description"
    CROWDED = "the role has other candidates in the document"


# These names and amounts do not recur from one corpus to the next, so their class stands in.
ONE_OFF_CLASSES = (PERSON, MONEY)
SENTENCE_SCORE_RANGE = (-1.0, 2.0)
Role = tuple[str, str]


def pattern_evidence(slot: str, pattern_key: str) -> str:
    return f"source: {slot} of {pattern_key}"


def class_evidence(role: str) -> str:
    return f"source: the classes of {role}"


def word_evidence(word: str) -> str:
    return f"word: {word}"


def context_evidence(slot: str, trigger: str) -> str:
    return f"context: {slot} of {trigger}"


@dataclass(frozen=True, slots=True)
class Nomination:
    """One phrase put forward for one role, by a match or by its class."""

    role: Role
    phrase: int
    source: str
    match: Match | None


def gather_evidence(
    document: Document,
    claims: dict[tuple[int, Role], list[Nomination]],
    hints: dict[Role, Members],
    sentence_scores: list[float],
    referents: list[int],
) -> Iterator[dict[str, float]]:
    """The evidence for each claim, which is all the nominations of one referent for one role."""
    phrases = document.parse.phrases
    mentions = Counter(referents)
    modifiers: set[int] = set()
    contexts: dict[int, set[str]] = defaultdict(set)
    for frame in document.parse.frames:
        modifiers.update(frame.slots.get("mod", ()))
        for slot, fillers in frame.slots.items():
            for filler in fillers:
                contexts[referents[filler]].add(context_evidence(slot, frame.trigger))
    matched = {key: len({n.phrase for n in claim if n.match}) for key, claim in claims.items()}
    in_predicate: Counter[tuple[int, str]] = Counter()
    for (referent, role), count in matched.items():
        in_predicate[referent, role[0]] += count
    candidates = Counter(role for _, role in claims)
    low, high = SENTENCE_SCORE_RANGE

    for (referent, role), claim in claims.items():
        first, members, matches = phrases[referent], hints[role], matched[referent, role]
        is_member, fitting_name = members.has_head(first), first.name_class in members.name_classes
        all_matches = in_predicate[referent, role[0]]
        best_sentence = max(sentence_scores[phrases[n.phrase].sentence] for n in claim)
        word = first.name_class if first.name_class in ONE_OFF_CLASSES else first.head
        yield {
            Evidence.BASELINE: 1,
            Evidence.PATTERN: matches > 0,
            Evidence.SEVERAL_MATCHES: log(max(matches, 1)),
            Evidence.MEMBER: is_member,
            Evidence.FITTING_NAME: fitting_name,
            Evidence.OTHER_NAME: bool(first.name_class)
            and members.is_specific
            and not (fitting_name or is_member),
            Evidence.NOT_A_NAME: not (first.name_class or members.words) and members.is_specific,
            Evidence.OTHER_ROLE: (all_matches - matches) / max(all_matches, 1),
            Evidence.SENTENCE: min(max(best_sentence, low), high),
            Evidence.OPENING: first.sentence == 0,
            Evidence.LATE: log1p(first.sentence),
            Evidence.OFTEN: log(mentions[referent]),
            Evidence.MODIFIER: all(n.phrase in modifiers for n in claim),
            Evidence.DESCRIBED: any(phrases[n.phrase].description for n in claim),
            Evidence.CROWDED: log(candidates[role]),
            word_evidence(word): 1,
            **_sharing_one_vote({n.source for n in claim}),
            **_sharing_one_vote(contexts[referent]),
        }


def _sharing_one_vote(names: set[str]) -> dict[str, float]:
    return {name: 1 / sqrt(len(names)) for name in sorted(names)}
