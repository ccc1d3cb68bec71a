"""The kinds of row that a base gives for new text, and the documents that it need not parse."""

import csv
import json
from datetime import date, datetime
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import patternsmith
from patternsmith.errors import UserError
from patternsmith.language import parsing
from patternsmith.language.pipeline import DEFAULT_PARSER, pipeline_folder
from patternsmith.language.trigger_words import TriggerWords
from patternsmith.patterns.base import FORMAT_VERSION, PatternBase, write_base
from patternsmith.patterns.documents import Document
from patternsmith.workflows.exports.applying import TextExtractor
from support.arrests import write_reports

CASES = Path(__file__).parents[1] / "language" / "frames.jsonl"
TUESDAY = "Tom Lee was arrested on Tuesday. Police arrested him for fraud."


def base_on(*triggers, pos="verb"):
    mapping = {"predicate": "arrest", "roles": {"obj": "suspect", "for": "title", "of": "suspect"}}
    approved = {"origin": "seed", "use": "mapped", "mapping": mapping}
    return PatternBase(
        format_version=FORMAT_VERSION,
        name="arrests",
        method="exdisco",
        parser=DEFAULT_PARSER,
        classes={"C-Hold": list(triggers)},
        predicates={"arrest": {"suspect": [], "title": []}},
        patterns=[approved | {"pattern": {pos: "C-Hold"}}],
    )


@pytest.fixture
def base(tmp_path):
    (tmp_path / "base.json").write_text(write_base(base_on("arrest")))
    return tmp_path / "base.json"


def test_apply_writes_incidents_with_their_sources_and_chosen_columns(run, base):
    reports = write_reports(Path("reports.jsonl"))
    flags = ["--rows", "incidents", "--column", "desk", "--column", "dask"]
    assert '"dask"' in run("apply", base, reports, *flags, "-o", "out.csv").err
    lopez, *others = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines(True))
    assert [lopez[name] for name in ("suspect", "when", "sources", "desk")] == [
        *("Maria Lopez", "2017-03-07", "2", "desk lopez-1; desk lopez-2")
    ]
    assert (lopez["title"], lopez["title 2"], len(others)) == ("fraud", "'=lopez-1\n=lopez-2", 2)
    run("apply", base, reports, "-o", "out.geojson")
    assert len(json.loads(Path("out.geojson").read_text())["features"]) == 4


def test_python_takes_a_date_of_publication_and_gives_each_kind_of_row(base):
    extractor = patternsmith.load(base)
    days = (date(2020, 1, 1), datetime(2020, 1, 1, 9), "2020-01-01", "1 January 2020")
    events = [extractor.extract(TUESDAY, doc=str(n), published=d)[0] for n, d in enumerate(days)]
    [incident] = extractor.incidents(events)
    assert {event.when.value for event in events} == {"2019-12-31"} and len(incident.sources) == 4
    assert len(extractor.extract(TUESDAY, joined=False)) == 2
    with pytest.raises(UserError, match="2017-03-07"):
        extractor.extract(TUESDAY, published="3/4/2020")


def test_the_spacy_component_reads_a_source_and_groups_its_docs(base):
    nlp = spacy.load(pipeline_folder())
    component = nlp.add_pipe("patternsmith", config={"base": str(base)})
    dated = nlp.make_doc(TUESDAY)
    dated._.source = {"published": "2020-01-01", "publisher": "Wire"}
    [incident] = component.incidents(nlp.pipe([dated, TUESDAY]))
    assert incident["when"]["value"] == "2019-12-31"
    assert [(s["doc"], s["publisher"]) for s in incident["sources"]] == [("0", "Wire"), ("1", None)]


def test_apply_parses_only_what_could_state_an_event_and_filter_parses_all(run, base, monkeypatch):
    parsed, analyse = [], parsing.analyse
    monkeypatch.setattr(parsing, "analyse", lambda *a: parsed.append(a[0]) or analyse(*a))
    reports = write_reports(Path("reports.jsonl"))
    assert len(run("apply", base, reports).out.splitlines()) == len(parsed) == 4
    assert len(run("filter", base, reports).out.splitlines()) == 5
    Path("rain.txt").write_text("Rain fell.")
    assert run("apply", base, "rain.txt")[:2] == (0, "")
    assert TextExtractor(base_on("*")).may_state_event("Rain fell.")


AWKWARD = [
    "Police caught and held the thieves who shot two men and stole the geese.",
    "The drug-induced rash worried the re-elected mayor, who co-founded the firms.",
    "They didn't do it, and we're gonna take the women's children away.",
    "Shares fell 5 pct after the U.S. takeovers of COVID-19 clinics by a 13-year-old.",
    "Norvex [bought] the stolen paintings and *sold* the Extraditables' knives.",
]
TEXTS = AWKWARD + [json.loads(line)["text"] for line in CASES.read_text("utf-8").splitlines()]


@st.composite
def as_people_save_it(draw):
    text = draw(st.sampled_from(AWKWARD) | st.sampled_from(TEXTS))
    for place in draw(st.lists(st.integers(0, len(text)), max_size=4)):
        mark = draw(st.sampled_from(["\xad", "-\n", "-\r\n  ", "\u200b", "\n", "_", "-"]))
        text = text[:place] + mark + text[place:]
    return draw(st.sampled_from([str, str.upper, str.title]))(text)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(as_people_save_it())
def test_skipping_changes_no_event(text):
    [parse] = parsing.parse_texts([text])
    for frame in parse.frames:
        assert TriggerWords([frame.trigger], DEFAULT_PARSER).may_be_in(text), frame.trigger
    for frame in parse.frames[:1]:
        extractor = TextExtractor(base_on(frame.trigger, pos=frame.pos))
        unskipped = extractor.read(Document("", text, parse=parse)).events(negated=True)
        assert extractor.extract(text, negated=True) == unskipped


def test_an_idiom_is_looked_for_by_its_noun_unless_a_sign_can_stand_for_that():
    def reader(slots):
        base = base_on("take")
        pattern = base.patterns[0].pattern.with_slots(slots)
        approved = base.patterns[0].model_copy(update={"pattern": pattern})
        return TextExtractor(base.model_copy(update={"patterns": [approved]}))

    custody = reader({"into": "custody"})
    assert not custody.may_state_event("Police took Tom Lee to Leeds.")
    assert len(custody.extract("Police took Tom Lee into custody.")) == 1
    assert len(reader({"with": "dollar"}).extract("They took Tom Lee with $500.")) == 1
