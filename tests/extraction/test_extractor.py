from math import log

import pytest

from handmade import document
from patternsmith.extraction.extractor import Extractor
from patternsmith.language.parsing import parse_texts
from patternsmith.patterns.base import PatternBase
from patternsmith.patterns.documents import Document


def approved(pattern, roles=None, origin="reviewed", **more):
    mapping = roles and {"predicate": "hiring", "roles": roles}
    use = "mapped" if roles else "topic-only"
    return {"pattern": pattern, "origin": origin, "use": use, "mapping": mapping, **more}


def extractor(*patterns, threshold=None, **weights):
    base = PatternBase(
        format_version=1,
        name="Hiring",
        method="guided",
        parser="en_core_web_md",
        classes={"C-Post": ["cook"]},
        predicates={"hiring": {"firm": ["C-Org"], "person": ["C-Person"], "post": ["C-Post"]}},
        patterns=patterns,
        weights=weights,
    )
    return Extractor(base, threshold=threshold)


HIRE = approved({"verb": "hire"}, {"subj": "firm", "obj": "person"}, origin="seed")
HIRE_AS = approved({"verb": "hire", "slots": {"as": "*"}}, {"obj": "person", "as": "post"})


def events(reader, text, **options):
    parsed = (
        text if isinstance(text, Document) else Document("1", text, parse=parse_texts([text])[0])
    )
    found = reader.read(parsed).events(**options)
    assert all(parsed.text[f.start : f.end] == f.text for event in found for f in event.fillers)
    return found


def fillers(found):
    return [{filler.role: filler.text for filler in event.fillers} for event in found]


def test_matches_of_one_occurrence_merge_into_one_event():
    [event] = events(extractor(HIRE, HIRE_AS), "🚨 Norvex Corp hired Elena Ruiz as treasurer.")
    assert fillers([event]) == [
        {"firm": "Norvex Corp", "person": "Elena Ruiz", "post": "treasurer"}
    ]
    assert (event.predicate, event.pattern, event.confidence) == ("hiring", "verb hire()", 1)
    assert event.sentence.endswith("as treasurer.")


def test_two_occurrences_in_one_sentence_stay_two_events():
    text = "Norvex Corp hired Elena Ruiz, and Altria Inc hired David Okafor."
    assert [f["person"] for f in fillers(events(extractor(HIRE), text))] == [
        "Elena Ruiz",
        "David Okafor",
    ]


def test_a_pronoun_gives_its_full_mention_and_an_unresolved_one_nothing():
    text = "Elena Ruiz is a chemist. Norvex Corp hired her.\n\nThey hired David Okafor."
    assert fillers(events(extractor(HIRE), text)) == [
        {"person": "Elena Ruiz", "firm": "Norvex Corp"},
        {"person": "David Okafor"},
    ]


def test_negated_events_are_left_out_unless_asked_for_and_planned_ones_are_marked():
    text = "Norvex Corp did not hire Elena Ruiz. Altria Inc plans to hire David Okafor."
    assert [(e.negated, e.planned) for e in events(extractor(HIRE), text)] == [(False, True)]
    assert [e.negated for e in events(extractor(HIRE), text, negated=True)] == [True, False]


def test_a_secondary_pattern_fires_in_relevant_sentences_only():
    take = approved({"verb": "take"}, {"obj": "person"}, tier="secondary")
    reader = extractor(HIRE, take, sentences={"bias": -1, "words": {"board": 5}})
    text = document(1, "Acme hire Ann", "board take Bob", "bus take Cy")
    assert [f["person"] for f in fillers(events(reader, text))] == ["Ann", "Bob"]


def test_exdisco_relevance_is_equation_5_and_1_for_a_seed():
    reader = extractor(
        HIRE,
        approved({"verb": "meet"}, precision=0.8, support=4),
        approved({"verb": "greet"}, precision=0.5, support=2),
    )
    clauses = [
        ["Acme hire Ann"],
        ["Acme meet Ann", "Ann greet Bob"],
        ["Ann greet Bob"],
        ["rain fall"],
    ]
    readings = [reader.read(document(1, *some)) for some in clauses]
    assert [r.relevance for r in readings] == pytest.approx(
        [1, 1 - 0.2 * 0.5**0.5, 1 - 0.5**0.5, 0]
    )
    assert [r.relevant for r in readings] == [True, True, False, False]


def model(role, baseline, from_classes=False, **evidence):
    weights = {"baseline": baseline} | {f"word: {word}": w for word, w in evidence.items()}
    return {
        "predicate": "hiring",
        "role": role,
        "threshold": 0.25,
        "from_classes": from_classes,
        "evidence": weights,
    }


def test_confidence_comes_from_named_evidence_and_the_threshold_can_be_overruled():
    models = [model("firm", log(3)), model("person", 0, dog=-3)]
    text = document(1, "Acme hire dog")
    [[filler]] = [event.fillers for event in events(extractor(HIRE, fillers=models), text)]
    assert (filler.text, filler.confidence, filler.reasons["baseline"]) == ("Acme", 0.75, 1.1)
    [event] = events(extractor(HIRE, threshold=0, fillers=models), text)
    assert event.fillers[1].reasons["word: dog"] == -3


def test_where_two_roles_claim_one_phrase_the_more_confident_wins():
    rival = approved({"verb": "hire", "slots": {"obj": "*"}}, {"obj": "firm"})
    reader = extractor(HIRE, rival, fillers=[model("firm", 1), model("person", 2)])
    assert [
        (f.role, f.text) for e in events(reader, document(1, "Acme hire Ann")) for f in e.fillers
    ] == [
        ("firm", "Acme"),
        ("person", "Ann"),
    ]


@pytest.mark.parametrize(("from_classes", "expected"), [(True, ["class C-Post"]), (False, [])])
def test_a_class_member_is_extracted_on_its_own_only_where_that_was_learned(from_classes, expected):
    reader = extractor(HIRE, fillers=[model("post", 1, from_classes)])
    found = events(reader, document(1, "Acme hire Ann", "Ann become cook"))
    assert [f.pattern for event in found for f in event.fillers if f.role == "post"] == expected
