import csv
import gzip
import json
import shutil
from pathlib import Path

import jsonschema
import pytest
import spacy
from python_calamine import CalamineWorkbook
from spacy.matcher import DependencyMatcher

import patternsmith
from patternsmith.errors import UserError
from patternsmith.language import pipeline
from patternsmith.language.pipeline import pipeline_folder
from patternsmith.patterns.base import base_schema
from patternsmith.project.settings import METHODS
from support import news

SCHEMA = Path(__file__).parents[2] / "docs" / "pattern-base.schema.json"
APPOINTMENT = "Norvex Corp appointed Elena Ruiz as president."
FILLERS = {"organization": "Norvex Corp", "person": "Elena Ruiz", "post": "president"}


def create(run, name, *flags, scenario="succession"):
    assert run("create", name, "--corpus", "news", "--scenario", scenario, *flags).code == 0


@pytest.fixture
def base(run):
    create(run, "posts")
    run("export", "posts", "-o", "base.json")
    return Path("base.json")


@pytest.fixture(scope="module")
def nlp():
    return spacy.load(pipeline_folder())


def records(*texts):
    rows = [{"id": doc, "text": text} for doc, text in enumerate(texts)]
    return news.write_records(Path("new.jsonl"), rows)


def lines(outcome):
    assert outcome.code == 0, outcome.err
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_apply_and_filter_need_no_data_folder_and_answer_for_every_copy(run, base, monkeypatch):
    monkeypatch.setenv("PATTERNSMITH_HOME", "untouched")
    file = records(APPOINTMENT, "Rain flooded 12 homes in Denver.", APPOINTMENT)
    events = lines(run("apply", base, file))
    assert [(event["doc"], event["predicate"]) for event in events] == [
        ("0", "start_job"),
        ("2", "start_job"),
    ]
    assert {f["role"]: APPOINTMENT[f["start"] : f["end"]] for f in events[0]["fillers"]} == FILLERS
    assert (events[0]["sentence"], events[0]["pattern"][:14]) == (APPOINTMENT, "verb C-Appoint")
    assert [v["relevant"] for v in lines(run("filter", base, file))] == [True, False, True]
    assert not Path("untouched").exists()


def test_negated_events_come_only_on_request(run, base):
    file = records("Elena Ruiz did not resign.")
    assert lines(run("apply", base, file)) == []
    assert [event["negated"] for event in lines(run("apply", base, file, "--negated"))] == [True]


def test_a_formula_stays_text_in_csv_and_xlsx(run, base):
    file = news.write_records(Path("new.jsonl"), [{"id": "=1+1", "text": APPOINTMENT}])
    for name in ("events.csv", "events.xlsx"):
        run("apply", base, file, "-o", name)
    with Path("events.csv").open(encoding="utf-8-sig") as rows:
        assert [(row["doc"], row["person"]) for row in csv.DictReader(rows)] == [
            ("'=1+1", "Elena Ruiz")
        ]
    with CalamineWorkbook.from_path("events.xlsx") as workbook:
        assert workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()[1][0] == "=1+1"


def test_a_base_may_be_gzipped_or_saved_on_windows_and_a_damaged_one_is_named(run, base):
    file, text = records(APPOINTMENT), base.read_text("utf-8")
    Path("packed.json.gz").write_bytes(gzip.compress(text.encode()))
    Path("wide.json").write_text(text, "utf-16", newline="\r\n")
    Path("cut.json.gz").write_bytes(gzip.compress(text.encode())[:99])
    expected = lines(run("apply", base, file))
    assert [lines(run("apply", name, file)) for name in ("packed.json.gz", "wide.json")] == [
        expected
    ] * 2
    assert "cut.json.gz is damaged" in run("apply", "cut.json.gz", file).err


def test_evaluate_scores_documents_and_roles(run, base):
    answers = [
        {"id": 1, "text": APPOINTMENT, "roles": {"person": [["Ruiz"], ["Okafor"]]}},
        {"id": 2, "text": "Rain flooded 12 homes in Denver.", "relevant": False},
    ]
    key = news.write_records(Path("key.jsonl"), answers)
    [scores] = lines(run("evaluate", base, key, "--json"))
    assert scores["documents"]["f"] == 100
    assert scores["roles"]["person"] == {"p": 100, "r": 50, "f": pytest.approx(200 / 3), "n": 2}
    assert run("evaluate", base, key).out.endswith("mean F 66.7\n")


def test_simulate_writes_the_learning_curve(run, base):
    key = news.write_records(Path("key.jsonl"), news.stories())
    later = news.write_records(Path("later.jsonl"), news.stories(16, start=news.DOCUMENTS))
    curve = lines(run("simulate", "posts", "--key", key, "--decisions", 2, "--eval-key", later))
    assert [(point["decisions"], point["mean_f"] > 0) for point in curve] == [
        (0, True),
        (1, True),
        (2, True),
    ]


@pytest.mark.parametrize("method", METHODS)
def test_a_base_fits_its_schema_and_imports_with_nothing_lost(run, method):
    create(run, "first", "--method", method)
    run("run", "first", "--steps", 2)
    run("export", "first", "-o", "first.json")
    exported = json.loads(Path("first.json").read_text("utf-8"))
    jsonschema.validate(exported, json.loads(SCHEMA.read_text("utf-8")))
    assert "automatic" in [approved["origin"] for approved in exported["patterns"]]
    create(run, "second", scenario="first.json")
    assert json.loads(run("export", "second").out) == exported


@pytest.mark.parametrize("method", ["guided", "exdisco"])
def test_reviewed_only_leaves_nothing_of_what_was_accepted_automatically(run, method):
    create(run, "posts", "--method", method)
    before = run("export", "posts").out
    run("run", "posts", "--steps", 4)
    assert run("export", "posts").out != before == run("export", "posts", "--reviewed-only").out


def test_the_published_schema_is_current():
    assert json.loads(SCHEMA.read_text("utf-8")) == base_schema()


def test_merge_writes_the_union_and_shows_conflicts(run, base):
    other = json.loads(base.read_text("utf-8"))
    other["patterns"][0]["mapping"]["predicate"] = "leave_job"
    other["patterns"][1]["pattern"]["verb"] = "retire"
    Path("other.json").write_text(json.dumps(other))
    merged = run("merge", base, "other.json")
    assert len(json.loads(merged.out)["patterns"]) == 3
    assert "Conflict: Organisation appoints" in merged.err
    assert "other.json: leave_job" in merged.err


def test_three_lines_of_python(base):
    [event] = patternsmith.load(base).extract(APPOINTMENT)
    assert {filler.role: filler.text for filler in event.fillers} == FILLERS


def test_the_spacy_component_works_and_is_saved_with_its_base(base, nlp, tmp_path):
    component = nlp.add_pipe("patternsmith", config={"base": str(base)})
    try:
        [event] = nlp(APPOINTMENT)._.events
        component.to_disk(tmp_path / "saved")
        base.unlink()
        component.from_disk(tmp_path / "saved")
        assert nlp(APPOINTMENT)._.events == [event]
    finally:
        nlp.remove_pipe("patternsmith")
    assert {filler["role"]: filler["text"] for filler in event["fillers"]} == FILLERS


@pytest.mark.parametrize(
    ("text", "heads"),
    [
        (
            "Microsoft appointed Laura Miller as president.",
            {"organization": "Microsoft", "person": "Miller", "post": "president"},
        ),
        (
            "Laura Miller was appointed by Microsoft.",
            {"organization": "Microsoft", "person": "Miller"},
        ),
        ("John Wilson resigned from Microsoft.", {"person": "Wilson", "organization": "Microsoft"}),
        ("Microsoft promoted the product.", {}),
    ],
)
def test_the_spacy_export_runs_in_plain_spacy(run, base, nlp, text, heads):
    exported = json.loads(run("export", "posts", "--format", "spacy").out)
    assert exported["cannot_express"]
    doc, found = nlp(text), {}
    for pattern in exported["patterns"]:
        for variant in pattern["variants"]:
            matcher = DependencyMatcher(nlp.vocab, validate=True)
            matcher.add(pattern["key"], [variant])
            for _, tokens in matcher(doc):
                by_slot = {
                    node["RIGHT_ID"]: doc[i].text for node, i in zip(variant, tokens, strict=True)
                }
                found |= {
                    role: by_slot[slot]
                    for slot, role in pattern["roles"].items()
                    if slot in by_slot
                }
    assert found == heads


def test_a_base_made_with_a_parsers_folder_holds_no_path_and_travels(run, tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "user_cache_path", lambda _: tmp_path / "cache")
    mine = tmp_path / "mine"
    mine.mkdir()
    for part in pipeline_folder().iterdir():
        if part.name != "meta.json":
            (mine / part.name).symlink_to(part)
    meta = json.loads((pipeline_folder() / "meta.json").read_text())
    (mine / "meta.json").write_text(json.dumps(meta | {"name": "house"}))
    texts = records(APPOINTMENT)
    run("import", "own", texts, "--parser", "mine")
    run("create", "own", "--corpus", "own", "--scenario", "succession")
    run("export", "own", "-o", "own.json")
    assert str(tmp_path) not in Path("own.json").read_text()
    events = lines(run("apply", "own.json", texts))
    assert events

    # Another machine has the folder somewhere else, and no note of it.
    mine.rename("theirs")
    shutil.rmtree(tmp_path / "cache")
    with pytest.raises(UserError, match=r"en_house@.*--parser"):
        pipeline_folder(json.loads(Path("own.json").read_text())["parser"])
    assert lines(run("apply", "own.json", texts, "--parser", "theirs")) == events
    assert patternsmith.load("own.json", parser="en_core_web_md").extract(APPOINTMENT)
