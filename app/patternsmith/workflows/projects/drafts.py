"""A pattern in the making: from an example sentence, from a suggestion, or by hand."""

from dataclasses import dataclass, field, replace

from patternsmith.errors import UserError
from patternsmith.patterns.base import ApprovedPattern, Origin, Tier
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import (
    NAME_WITHIN,
    PERSON,
    SELF,
    Frame,
    Phrase,
)
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import ANYTHING, Assignment, Kind, Mapping, Pattern, slot_order
from patternsmith.project.cards import Example, Mark
from patternsmith.project.state import ProjectState
from patternsmith.workflows.projects.typed import Typing, items_of, lemma
from patternsmith.workflows.review.snapshot import Snapshot

NEAREST_OFFERED = 5
MAX_KEYWORDS = 10
EXAMPLES_SHOWN = 6


@dataclass(frozen=True)
class SlotDraft:
    name: str
    must: str = ""
    """What has to fill it. Empty, the slot is optional."""
    usual: str = ""
    """The class or word that fills it in the example, from which a new role gets its hint."""
    filler: str = ""
    used: bool = True


@dataclass(frozen=True)
class EventDraft:
    """One event that the pattern fills. Its name and its roles may be new."""

    name: str = ""
    roles: dict[str, list[str]] = field(default_factory=dict)
    """By slot. Of several, a filler takes the first whose classes it fits."""


@dataclass(frozen=True)
class Draft:
    pattern: Pattern
    slots: list[SlotDraft]
    events: list[EventDraft]
    """At least one."""
    kind: Kind = "event"
    origin: Origin = "written"
    tier: Tier | None = None
    note: str = ""
    replaces: str = ""
    """The key of the pattern that is being edited."""

    @property
    def assignments(self) -> list[Assignment]:
        return [
            Assignment(slot, event.name, role)
            for event in self.events
            for slot, roles in event.roles.items()
            for role in roles
        ]


@dataclass(frozen=True)
class Found:
    pattern: Pattern
    matches: int
    documents: int
    examples: list[Example]


def blank_draft(state: ProjectState) -> Draft:
    slots = [SlotDraft("subj"), SlotDraft("obj", ANYTHING)]
    return Draft(Pattern(verb=ANYTHING), slots, _events_of(None, state))


def draft_of(approved: ApprovedPattern, state: ProjectState) -> Draft:
    pattern, mapping = approved.pattern, approved.mapping
    names = sorted({*pattern.slots, *(a.slot for a in approved.assignments)}, key=slot_order)
    return Draft(
        pattern,
        [SlotDraft(name, pattern.slots.get(name, "")) for name in names],
        _events_of(mapping, state),
        mapping.kind if mapping else "event",
        approved.origin,
        approved.tier,
        approved.accepted.note if approved.accepted else "",
        pattern.key,
    )


def suggested_draft(snapshot: Snapshot, pattern: Pattern) -> Draft:
    """With the slots that its matches usually fill, and roles by analogy with other patterns."""
    from patternsmith.learning.pattern_cards import Proposal

    for mistake in snapshot.state.definitions.mistakes_in(pattern, None):
        raise UserError(f"That suggestion is out of date: {mistake.message}")
    card = snapshot.learner.cards.card(Proposal(pattern), snapshot.hits(pattern))
    slots = [SlotDraft(s.name, pattern.slots.get(s.name, ""), s.usual) for s in card.slots]
    kind = card.suggestion.kind if card.suggestion else "event"
    return Draft(pattern, slots, _events_of(card.suggestion, snapshot.state), kind)


def with_role(draft: Draft, slot: str, predicate: str, role: str) -> Draft:
    """With this one slot mapped."""
    missing = [] if any(s.name == slot for s in draft.slots) else [SlotDraft(slot)]
    events = [EventDraft(predicate, {slot: [role]})]
    return replace(draft, slots=[*draft.slots, *missing], events=events)


def _events_of(mapping: Mapping | None, state: ProjectState) -> list[EventDraft]:
    if mapping is None:
        return [EventDraft(next(iter(state.predicates), ""))]
    events = {name: EventDraft(name) for name in mapping.predicates}
    for assignment in mapping.assignments:
        events[assignment.predicate].roles.setdefault(assignment.slot, []).append(assignment.role)
    return list(events.values())


def frames_in(document: Document, sentence: int | None, word: str = "") -> list[Frame]:
    """The frames that a pattern could be made from, the likeliest first."""

    def usable(frame: Frame) -> bool:
        own = [document.parse.phrases[place] for place in frame.slots.get(SELF, ())]
        has_parts = frame.pos == "verb" or bool(frame.slots.keys() - {SELF})
        return (
            sentence in (None, frame.sentence) and has_parts and not any(p.name_class for p in own)
        )

    def unlikeliness(frame: Frame) -> tuple[bool, ...]:
        named = frame.trigger[:4] in word.casefold()
        empty = frame.trigger in ("say", "be")
        return not named, frame.pos == "noun", empty, "obj" not in frame.slots

    return sorted(filter(usable, document.parse.frames), key=unlikeliness)


def draft_from(document: Document, frame: Frame, state: ProjectState) -> tuple[Draft, Example]:
    """The frame generalised to classes, and its sentence with each filler marked."""
    firsts = {slot: document.parse.phrases[places[0]] for slot, places in frame.slots.items()}
    in_order = sorted(firsts.items(), key=lambda pair: pair[1].start)
    phrases = {slot: phrase for slot, phrase in in_order if not slot.endswith(NAME_WITHIN)}
    lexicon = Lexicon(state.classes)
    unsure = {slot for slot, phrase in phrases.items() if _is_guessed_person(document, phrase)}
    kinds = {s: "" if s in unsure else _class_of(phrase, lexicon) for s, phrase in phrases.items()}
    required = _required(kinds)
    slots = [
        SlotDraft(
            slot,
            required.get(slot, ""),
            usual=kinds[slot] or ("" if phrase.pronoun or slot in unsure else phrase.head),
            filler=document.text_of(document.full_mention(phrase)),
            used=slot in (*required, "subj"),
        )
        for slot, phrase in phrases.items()
    ]
    start, end = document.parse.sentences[frame.sentence]
    spans = {None: (frame.start, frame.end)} | {
        slot: (phrase.start, phrase.end) for slot, phrase in phrases.items() if slot != SELF
    }
    marks = [Mark(slot=s, start=a - start, end=b - start, filler="") for s, (a, b) in spans.items()]
    example = Example(doc=document.id, start=start, text=document.text[start:end], marks=marks)
    pattern = Pattern.on(frame.pos, frame.trigger, required)
    return Draft(pattern, slots, _events_of(None, state)), example


def _required(kinds: dict[str, str]) -> dict[str, str]:
    """The main slot alone, so that a passive with no agent matches too.

    Where the object has no class to say what the event is about, the subject's class has to.
    """
    candidates = ("obj", "subj", "of", "poss", *kinds)
    main = next((slot for slot in candidates if slot in kinds and slot != SELF), None)
    if main is None:
        return {}
    if main == "obj" and not kinds["obj"] and kinds.get("subj"):
        return {"subj": kinds["subj"], "obj": ANYTHING}
    return {main: kinds[main] or ANYTHING}


def _is_guessed_person(document: Document, phrase: Phrase) -> bool:
    """A lone sentence does not show what a name of one word stands for: "Acme" may be a firm."""
    is_alone = len(document.parse.sentences) == 1
    return is_alone and phrase.name_class == PERSON and " " not in phrase.term


def _class_of(phrase: Phrase, lexicon: Lexicon) -> str:
    holders = (name for name in lexicon.classes if lexicon.members(name).has_head(phrase))
    return phrase.name_class or next(holders, "")


def try_pattern(snapshot: Snapshot, draft: Draft, typing: Typing) -> tuple[Found, list[Found]]:
    """What a draft matches and, if that is nothing, the nearest patterns that do match."""
    from patternsmith.learning.seeds import nearest_matching

    learner, lexicon = snapshot.learner, Lexicon(typing.classes)
    hits = learner.corpus.hits(draft.pattern, lexicon)
    if draft.tier == "secondary":
        hits = learner.index.within(hits, learner.relevant_sentences)
    slots = [slot.name for slot in draft.slots if slot.used]
    examples = snapshot.sample(draft.pattern, hits, slots, EXAMPLES_SHOWN)
    found = Found(draft.pattern, len(hits.frames), snapshot.document_count(hits), examples)
    if found.matches:
        return found, []
    nearest = nearest_matching(learner.corpus, draft.pattern, lexicon, NEAREST_OFFERED)
    return found, [
        Found(p, len(h.frames), snapshot.document_count(h), snapshot.sample(p, h, p.slots, 1))
        for p, h in nearest
    ]


def seeds_from_keywords(snapshot: Snapshot, keywords: str) -> list[Found]:
    from patternsmith.learning.seeds import from_keywords

    corpus = snapshot.learner.corpus
    items = items_of(keywords)
    # "arrest detain" is two keywords, but "step down" is one.
    words = [*items, *(word for item in items if " " in item for word in item.strip('"').split())]
    lemmas = [
        lemma(w, pos, corpus.parser) for w in words[:MAX_KEYWORDS] for pos in ("verb", "noun")
    ]
    return [
        Found(
            p, len(hits.frames), snapshot.document_count(hits), snapshot.sample(p, hits, p.slots, 1)
        )
        for p, hits in from_keywords(corpus, dict.fromkeys(lemmas), snapshot.learner.lexicon)
    ]
