from handmade import Project
from learning import orchard
from patternsmith.extraction.extractor import Extractor
from patternsmith.patterns.base import read_base, write_base
from patternsmith.patterns.merging import merge_bases

SALES = {
    "predicates": {"sale": {"seller": ["C-Org"]}},
    "seeds": [
        {
            "verb": "sell",
            "slots": {"obj": "stock"},
            "predicate": "sale",
            "roles": {"subj": "seller"},
        }
    ],
}


def events_of(base):
    readings = Extractor(base).read_all(orchard.documents(orchard.HELD_OUT))
    return sorted(
        (event.doc, event.predicate, [(f.role, f.text, f.confidence) for f in event.fillers])
        for reading in readings
        for event in reading.events()
    )


def merged(first, second):
    return read_base(write_base(merge_bases(first, second).base), "merged.json")


def test_a_merged_base_gives_its_parts_events_once_with_their_own_confidences():
    orchard.review(project := orchard.project(), 8)
    care, sales = project.learner.base(), Project(orchard.CORPUS, SALES).learner.base()
    assert min(len(events_of(care)), len(events_of(sales))) > 20
    assert events_of(merged(care, sales)) == sorted(events_of(care) + events_of(sales))
    assert events_of(merged(merged(care, sales), care)) == events_of(merged(care, sales))
