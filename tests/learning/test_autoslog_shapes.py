"""AutoSlog's 17 shapes and the counted noun, on real parses: written, matched, and proposed."""

import pytest

from handmade import corpus_of
from patternsmith.language.parsing import parse_texts
from patternsmith.learning.affinity.shapes import find_shapes
from patternsmith.patterns.documents import Document
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import Pattern
from reference_matcher import Matcher

ACTIVE, PASSIVE = {"voice": "active"}, {"voice": "passive"}
TO, TRIED_TO, MEANT_TO = ({"infinitive": form} for form in ("any", "after-active", "after-passive"))

# The trigger, its form, the slot extracted and any other; then a sentence, its filler, and a
# sentence that must not match.
SHAPES = {
    "<subj> PassVP": (
        "paint",
        PASSIVE,
        "obj",
        {},
        "The fence was painted.",
        "fence",
        "Men painted the fence.",
    ),
    "<subj> ActVP": (
        "paint",
        ACTIVE,
        "subj",
        {},
        "Men painted the fence.",
        "Men",
        "It was painted by men.",
    ),
    "<subj> ActVP Dobj": (
        "cause",
        ACTIVE,
        "subj",
        {"obj": "delay"},
        "Snow caused delays.",
        "Snow",
        "Snow caused joy.",
    ),
    "<subj> ActInfVP": (
        "paint",
        TRIED_TO,
        "subj",
        {},
        "Men tried to paint the fence.",
        "Men",
        "Men painted the fence.",
    ),
    "<subj> PassInfVP": (
        "paint",
        MEANT_TO,
        "subj",
        {},
        "Men were told to paint the fence.",
        "Men",
        "Men tried to paint it.",
    ),
    "<subj> AuxVP Dobj": (
        "be",
        ACTIVE,
        "subj",
        {"obj": "winner"},
        "The baker was a winner.",
        "baker",
        "The baker was a judge.",
    ),
    "<subj> AuxVP Adj": (
        "be",
        ACTIVE,
        "subj",
        {"obj": "wet"},
        "The fence is wet.",
        "fence",
        "The fence is tall.",
    ),
    "ActVP <dobj>": (
        "paint",
        ACTIVE,
        "obj",
        {},
        "Men painted the fence.",
        "fence",
        "The fence was painted.",
    ),
    "InfVP <dobj>": (
        "paint",
        TO,
        "obj",
        {},
        "Men came to paint the fence.",
        "fence",
        "Men painted the fence.",
    ),
    "ActInfVP <dobj>": (
        "paint",
        TRIED_TO,
        "obj",
        {},
        "Men planned to paint the fence.",
        "fence",
        "Men were told to paint it.",
    ),
    "PassInfVP <dobj>": (
        "paint",
        MEANT_TO,
        "obj",
        {},
        "Men were hired to paint the fence.",
        "fence",
        "Men planned to paint it.",
    ),
    "Subj AuxVP <dobj>": (
        "be",
        ACTIVE,
        "obj",
        {"subj": "winner"},
        "The winner is a baker.",
        "baker",
        "The judge is a baker.",
    ),
    "NP Prep <np>": (
        "protest",
        None,
        "against",
        {},
        "They joined a protest against the tax.",
        "tax",
        "They protest against the tax.",
    ),
    "ActVP Prep <np>": (
        "paint",
        ACTIVE,
        "with",
        {},
        "Men painted with brushes.",
        "brushes",
        "It was painted with brushes.",
    ),
    "PassVP Prep <np>": (
        "paint",
        PASSIVE,
        "with",
        {},
        "It was painted with brushes.",
        "brushes",
        "Men painted with brushes.",
    ),
    "InfVP Prep <np>": (
        "paint",
        TO,
        "with",
        {},
        "Men want to paint with brushes.",
        "brushes",
        "Men painted with brushes.",
    ),
    "<possessive> NP": (
        "arrival",
        None,
        "poss",
        {},
        "The baker's arrival was late.",
        "baker",
        "The arrival was late.",
    ),
    "<# noun>": (
        "bird",
        None,
        "self",
        {"num": "*"},
        "Farmers counted 12 birds.",
        "12 birds",
        "Farmers counted the birds.",
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shape(shape):
    trigger, form, slot, other, sentence, filler, counterexample = SHAPES[shape]
    fields = {"noun": trigger} if form is None else {"verb": trigger, **form}
    pattern = Pattern(**fields, slots={slot: "*", **other})
    texts = [sentence, sentence, counterexample]
    parsed = [
        Document(str(n), pair[0], parse=pair[1])
        for n, pair in enumerate(zip(texts, parse_texts(texts), strict=True))
    ]

    matcher = Matcher([pattern], Lexicon({}))
    [match] = matcher.matches(parsed[0].parse)
    assert [parsed[0].text_of(parsed[0].parse.phrases[p]) for p in match.slots[slot]] == [filler]
    assert list(matcher.matches(parsed[2].parse)) == []

    index = corpus_of(parsed).index
    shapes = find_shapes(index)
    assert pattern in [shapes.pattern(row, index) for row in range(len(shapes.slot))]
