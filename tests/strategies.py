"""Hypothesis strategies for small corpora and patterns over one tiny vocabulary."""

from hypothesis import strategies as st

from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Frame, Parse, Phrase
from patternsmith.patterns.pattern import Pattern

CLASSES = {
    "C-Tend": ["water", "prune"],
    "C-Plant": ["tree", "tall hedge"],
    "C-Living": ["C-Plant", "C-Person"],
}
TRIGGERS = ["water", "prune", "sell"]
HEADS = ["tree", "hedge", "spade"]
SLOTS = st.sampled_from(["subj", "obj", "with"])
PHRASES_PER_SENTENCE = 3


@st.composite
def parsed_documents(draw, doc_id):
    text, parse = "", Parse([], [], [])
    for sentence in range(draw(st.integers(0, 3))):
        start, first = len(text), len(parse.phrases)
        for place in range(first, first + PHRASES_PER_SENTENCE):
            head = draw(st.sampled_from(HEADS))
            term = draw(st.sampled_from(["", "tall ", "very tall ", "stall "])) + head
            name_class = draw(st.sampled_from(["", "", "C-Person", "C-Org"]))
            phrase = Phrase(len(text), len(text + term), sentence, head, term, name_class, place)
            phrase.pronoun = draw(st.sampled_from([False, False, False, True]))
            parse.phrases.append(phrase)
            text += term + " "
        fillers = st.lists(st.integers(first, len(parse.phrases) - 1), min_size=1, unique=True)
        frames = st.builds(
            Frame,
            trigger=st.sampled_from(TRIGGERS),
            pos=st.sampled_from(["verb", "verb", "noun"]),
            start=st.just(start),
            end=st.just(start + 1),
            sentence=st.just(sentence),
            slots=st.dictionaries(SLOTS, fillers),
            voice=st.sampled_from(["active", "passive"]),
            infinitive=st.sampled_from([None, "plain", "after-active", "after-passive"]),
            governor=st.sampled_from(["", "water", "try"]),
            negated=st.sampled_from([False, False, True]),
            planned=st.booleans(),
        )
        parse.frames += draw(st.lists(frames, min_size=1, max_size=3))
        parse.sentences.append((start, len(text)))
    return Document(doc_id, text, parse=parse)


corpora = st.tuples(*(parsed_documents(str(number)) for number in range(4)))
_triggers = st.sampled_from([*TRIGGERS, "*", "C-Tend", "unseen"])
_slots = st.dictionaries(
    SLOTS, st.sampled_from([*HEADS, "*", "tall hedge", "C-Plant", "C-Living", "C-Org"]), max_size=2
)
patterns = st.one_of(
    st.builds(Pattern, verb=_triggers, slots=_slots),
    st.builds(Pattern, noun=_triggers, slots=_slots),
    st.builds(
        Pattern,
        verb=_triggers,
        voice=st.sampled_from([None, "active", "passive"]),
        infinitive=st.sampled_from([None, "any", "after-active", "after-passive"]),
        governor=st.sampled_from([None, "*", "try", "C-Tend"]),
    ),
)
