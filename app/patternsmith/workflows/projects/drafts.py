"""A pattern in the making: from an example sentence, from a suggestion, or by hand."""

from dataclasses import dataclass, field, replace

from patternsmith.errors import UserError
from patternsmith.patterns.base import ApprovedPattern, Origin, Tier
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import (
    NAME_CLASSES,
    NAME_WITHIN,
    SELF,
    Frame,
    Phrase,
)
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import ANYTHING, Mapping, Pattern, is_class, slot_order
from patternsmith.project import edits
from patternsmith.project.cards import Example, Mark
from patternsmith.project.state import ProjectState
from patternsmith.workflows.names import tidy_name
from patternsmith.workflows.projects.editing import find_pattern, spoken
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
    role: str = ""
    usual: str = ""
    """The class or word that fills it in the example, from which a new role gets its hint."""
    filler: str = ""
    used: bool = True


@dataclass(frozen=True)
class Draft:
    pattern: Pattern
    slots: list[SlotDraft] = field(default_factory=list)
    predicate: str = ""
    origin: Origin = "written"
    tier: Tier | None = None
    note: str = ""
    replaces: str = ""
    """The key of the pattern that is being edited."""


@dataclass(frozen=True)
class Found:
    pattern: Pattern
    matches: int
    documents: int
    examples: list[Example]


def draft_of(approved: ApprovedPattern) -> Draft:
    pattern, roles = approved.pattern, {a.slot: a.role for a in approved.assignments}
    names = sorted({*pattern.slots, *roles}, key=slot_order)
    return Draft(
        pattern,
        [SlotDraft(name, pattern.slots.get(name, ""), roles.get(name, "")) for name in names],
        approved.mapping.predicate if approved.mapping else "",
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
    roles = {a.slot: a.role for a in card.suggestion.assignments} if card.suggestion else {}
    slots = [
        SlotDraft(s.name, pattern.slots.get(s.name, ""), roles.get(s.name, ""), s.usual)
        for s in card.slots
    ]
    predicate = card.suggestion.predicate if card.suggestion else first_predicate(snapshot.state)
    return Draft(pattern, slots, predicate)


def with_role(draft: Draft, slot: str, predicate: str, role: str) -> Draft:
    """With this one slot mapped."""
    slots = {s.name: replace(s, role="") for s in draft.slots}
    slots[slot] = replace(slots.get(slot, SlotDraft(slot)), role=role)
    return replace(draft, slots=list(slots.values()), predicate=predicate)


def first_predicate(state: ProjectState) -> str:
    return next(iter(state.predicates), "")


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
    kinds = {slot: _class_of(phrase, lexicon) for slot, phrase in phrases.items()}
    required = _required(kinds)
    slots = [
        SlotDraft(
            slot,
            required.get(slot, ""),
            usual=kinds[slot] or ("" if phrase.pronoun else phrase.head),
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
    return Draft(pattern, slots, first_predicate(state)), example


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


def _class_of(phrase: Phrase, lexicon: Lexicon) -> str:
    holders = (name for name in lexicon.classes if lexicon.members(name).has_head(phrase))
    return phrase.name_class or next(holders, "")


def edits_for(draft: Draft, state: ProjectState, typing: Typing) -> list[edits.Edit]:
    """The pattern, after whatever classes, predicate and roles it is the first to name."""
    earlier = find_pattern(state, draft.replaces) if draft.replaces else None
    pattern = draft.pattern
    if draft.origin == "seed" and not (
        earlier or is_class(pattern.trigger) or pattern.trigger == "*"
    ):
        # As a class, the trigger can gain members from word cards.
        pattern = pattern.with_trigger(typing.class_of([pattern.trigger], pattern.trigger))
    if pattern.key != draft.replaces and pattern.key in state.approved | state.disabled:
        raise UserError("The base has this pattern already. Edit it there, or change this one.")
    mapping, new_roles = _mapping(draft, state, typing)
    if mapping and earlier and (old := earlier.mapping):
        only = {s: v for s, v in old.only.items() if mapping.roles.get(s) == old.roles.get(s)}
        mapping = mapping.model_copy(update={"only": only})
    origin = earlier.origin if earlier else draft.origin
    written = edits.PatternWritten(
        pattern=pattern,
        origin="reviewed" if origin == "automatic" else origin,
        mapping=mapping,
        tier=draft.tier,
        replaces=earlier.pattern if earlier else None,
        note=draft.note,
    )
    return [*typing.new_classes, *new_roles, written]


def _mapping(
    draft: Draft, state: ProjectState, typing: Typing
) -> tuple[Mapping | None, list[edits.RolesSet]]:
    mapped = [slot for slot in draft.slots if slot.role]
    if not mapped:
        return None, []
    predicate = _known_as(tidy_name(draft.predicate, "event"), list(state.predicates))
    known, new, roles = state.predicates.get(predicate, {}), dict[str, list[str]](), {}
    for slot in mapped:
        role = roles[slot.name] = _known_as(slot.role, [*known, *new])
        if role not in known:
            new[role] = _hints(slot, role, typing)
    added = [edits.RolesSet(predicate=predicate, roles=new)] if new else []
    return Mapping(predicate=predicate, roles=roles), added


def _known_as(name: str, known: list[str]) -> str:
    return next((other for other in known if spoken(other) == spoken(name)), name)


def _hints(slot: SlotDraft, role: str, typing: Typing) -> list[str]:
    usual = slot.must if slot.must not in ("", ANYTHING) else slot.usual
    if is_class(usual):
        return [usual] if usual in (*NAME_CLASSES, *typing.classes) else []
    return [typing.class_of([usual], role)] if usual not in ("", ANYTHING) else []


def try_pattern(snapshot: Snapshot, draft: Draft, typing: Typing) -> tuple[Found, list[Found]]:
    """What a draft matches and, if that is nothing, the nearest patterns that do match."""
    from patternsmith.learning.seeds import nearest_matching

    learner, lexicon = snapshot.learner, Lexicon(typing.classes)
    hits = learner.corpus.hits(draft.pattern, lexicon)
    if draft.tier == "secondary":
        hits = learner.index.within(hits, learner.relevant_sentences)
    slots = [slot.name for slot in draft.slots if slot.used]
    examples = snapshot.sample(draft.pattern, hits, slots, EXAMPLES_SHOWN)
    found = Found(draft.pattern, len(hits.frames), len(hits.stories), examples)
    if found.matches:
        return found, []
    nearest = nearest_matching(learner.corpus, draft.pattern, lexicon, NEAREST_OFFERED)
    return found, [
        Found(p, len(h.frames), len(h.stories), snapshot.sample(p, h, p.slots, 1))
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
        Found(p, len(hits.frames), len(hits.stories), snapshot.sample(p, hits, p.slots, 1))
        for p, hits in from_keywords(corpus, dict.fromkeys(lemmas), snapshot.learner.lexicon)
    ]
