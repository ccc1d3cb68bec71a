"""Forms that were opened before something else changed, and what History says of it all."""

import random

import pytest
from lxml.html import fromstring

from patternsmith.language.pipeline import DEFAULT_PARSER
from patternsmith.patterns.pattern import Mapping
from patternsmith.project import edits
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.projects.editing import apply_edits, label_document
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.projects.typed import Typing
from patternsmith.workflows.review.undoing import redo, undo, undoing
from support import news, reviewing
from support.pages import error_beside, fields, saved, send, texts, words
from support.reviewing import decide, show_card

HERE = "/projects/1"
SEED = "verb C-Resign(subj=C-Person)"

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])


@pytest.fixture(autouse=True)
def _no_wait_for_a_worker(monkeypatch):
    monkeypatch.setattr("patternsmith.web.pages.review._WAIT_SECONDS", 0)


def rename(workspace, **fields):
    apply_edits(workspace, 1, lambda _: [edits.Renamed(**fields)], "ben")


def test_an_open_card_is_answered_under_the_names_of_today(client, workspace, project):
    show_card(workspace, project, reviewing.PATTERN_CARD)
    page = client.get(f"{HERE}/review")
    rename(workspace, part="predicate", old="start_job", new="hiring")
    rename(workspace, part="class", old="C-Post", new="C-Job")
    saved(send(client, page, "/decisions", {"verdict": "accept", "must:obj": "Post"}))
    accepted = list(workspace.state(find_project(workspace, 1)).approved.values())[-1]
    assert accepted.mapping == Mapping(predicate="hiring", roles={"subj": "organization"})
    assert accepted.pattern.slots["obj"] == "C-Job"
    assert send(client, page, "/decisions", {"verdict": "reject"}).status_code == 409


def test_a_slot_is_not_both_narrowed_and_typed(client, workspace, project):
    show_card(workspace, project, reviewing.PATTERN_CARD)
    both = {"verdict": "accept", "narrow:obj": "C-Person", "must:obj": "director"}
    assert error_beside(send(client, client.get(f"{HERE}/review"), "/decisions", both))[0] == "edit"


def test_the_editor_does_not_bring_back_a_name_that_has_gone(client, workspace, state):
    page = client.get(f"{HERE}/editor")
    rename(workspace, part="role", predicate="start_job", old="person", new="hire")
    rename(workspace, part="class", old="C-Post", new="C-Job")
    for changes in ({"role-1": "person"}, {"must-1": "Post"}):
        refusal = send(client, page, "/editor", {"trigger": "hire"} | changes)
        assert "renamed or deleted in another window" in error_beside(refusal)[1]


def test_the_editor_reopens_a_mapping_of_several_events_and_roles(client, state):
    page = client.get(f"{HERE}/editor")
    typed = {"trigger": "succeeds", "predicate": "start job", "role-0": "person", "kind": "detail"}
    typed |= {"slot-2": "at", "role-2": "organization, place"}
    saved(
        send(
            client,
            page,
            "/editor",
            typed | {"also-1-predicate": "Leave job", "also-1-role-1": "person"},
        )
    )
    key = "verb succeed(obj=*)"
    mapping = Mapping(
        predicate="start_job",
        roles={"subj": "person", "at": ["organization", "place"]},
        also={"leave_job": {"obj": "person"}},
        kind="detail",
    )
    assert state().approved[key].mapping == mapping
    assert state().predicates["start_job"]["place"] == ["C-Place"]
    saved(send(client, client.get(f"{HERE}/editor", params={"key": key}), "/editor", {"note": "x"}))
    assert state().approved[key].mapping == mapping
    [row] = texts(client.get(f"{HERE}/base?predicate=leave_job&origin=written"), "//tbody/tr")
    assert "start job: person organization or place leave job: person only adds detail" in row


def test_a_stale_take_back_leaves_a_later_change_alone(client, workspace, project, state):
    card = decide(workspace, project, "reject")
    history = client.get(f"{HERE}/history")
    change = client.get(f"{HERE}/history/3")
    assert send(client, change, "/history/3", {"verdict": "skip"}).status_code == 422
    saved(send(client, change, "/history/3", {"verdict": "topic-only"}))
    assert "Nothing was taken back" in words(send(client, history, "/3/take-back", {}))
    assert card.pattern.key in state().approved


@pytest.mark.parametrize(
    ("card", "verdict", "named"),
    [
        (reviewing.PATTERN_CARD, "skip", "Skipped: Organisation hires / thanks / recruits"),
        (reviewing.WORD_CARD, "reject", "left out treasurer, harbour, governor"),
        (reviewing.WORD_CARD, "skip", "treasurer for Post"),
        (reviewing.EXTRACTION_CARD, "reject", "” as person is wrong"),
        (reviewing.DOCUMENT_CARD, "skip", "Skipped: document story-8"),
    ],
)
def test_history_names_what_each_entry_is_about(client, workspace, project, card, verdict, named):
    show_card(workspace, project, card)
    saved(send(client, client.get(f"{HERE}/review"), "/decisions", {"verdict": verdict}))
    saved(send(client, client.get(f"{HERE}/history"), "/undo", {}))
    rows = texts(client.get(f"{HERE}/history"), "//tbody/tr")
    assert named in rows[1] and named.lower() in rows[0].lower()


def test_undo_and_redo_behave_as_two_stacks(workspace, project, state):
    draw, done, undone = random.Random(1), [], []
    for turn in range(80):
        way = draw.choice(["label", "undo", "undo", "redo", "redo"])
        offers = undoing(workspace, find_project(workspace, 1))
        assert ("undo" in offers, "redo" in offers) == (bool(done), bool(undone))
        if way == "label":
            label_document(workspace, 1, f"story-{turn}", True, "ana")
            done, undone = [*done, f"story-{turn}"], []
        elif way in offers:
            (undo if way == "undo" else redo)(workspace, 1, offers[way].number, "ana")
            source, target = (done, undone) if way == "undo" else (undone, done)
            target.append(source.pop())
        assert list(state().labels) == done


def test_a_disabled_seed_stays_on_the_scenario_page(client, state):
    saved(send(client, client.get(f"{HERE}/base"), "/base", {"key": SEED, "mark": "disable"}))
    rows = texts(client.get(f"{HERE}/scenario"), "//tbody/tr")
    [row] = [row for row in rows if "disabled" in row]
    assert "resigns" in row and "Enable" in row


def test_the_seed_page_s_own_example_gives_its_seed(client, workspace, state):
    [example] = fromstring(client.get(f"{HERE}/seeds").text).xpath("//*[@id='text']/@placeholder")
    for text, subject in ((example, "Organisation"), (example.replace(" Corp", ""), "")):
        _, form = fields(client.get(f"{HERE}/editor", params={"text": text}), "/editor")
        assert [form[name][0] for name in ("trigger", "must-1")] == ["recall", "anything"]
        assert form["must-0"][0] in (subject, "Organisation")


def test_a_new_project_from_a_base_takes_the_chosen_method(client, workspace, state):
    base = client.get(f"{HERE}/export", params={"anonymous": True}).content
    for name, method, expected in (("a", "", "exdisco"), ("b", "affinity", "affinity")):
        form = {"name": name, "corpus": 1, "method": method}
        files = {"scenario_file": ("base.json", base)}
        client.post("/projects", data=form, files=files, follow_redirects=False)
        assert workspace.state(find_project(workspace, name)).settings.method == expected
    assert len(texts(client.get("/projects"), "//tbody/tr")) == 3


def test_a_base_can_leave_out_sentences_names_and_notes(client, workspace, project):
    sentence = decide(workspace, project, by="Zelda").examples[0].text
    whole, bare = (client.get(f"{HERE}/export?anonymous={flag}") for flag in ("false", "true"))
    assert [(text in whole.text, text in bare.text) for text in (sentence, "Zelda")] == [
        (True, False)
    ] * 2
    assert bare.json()["weights"] == whole.json()["weights"]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("The firm hired {} of them in the spring.", "only 3 documents"),
        ("La empresa contrató a {} personas en primavera, según dijo.", "not look like English"),
    ],
)
def test_a_small_or_foreign_corpus_is_named(client, workspace, tmp_path, text, advice):
    records = [{"id": str(number), "text": text.format(number + 2)} for number in range(3)]
    corpus_id = import_now(
        workspace, "odd", [news.write_records(tmp_path / "odd.jsonl", records)]
    ).corpus_id
    reviewing.start_project(workspace, corpus="odd")
    for page in (f"/corpora/{corpus_id}", f"{HERE}/review", f"{HERE}/seeds"):
        assert advice in words(client.get(page))
    assert not texts(client.get("/corpora/1"), "//*[contains(@class, 'corpus-advice')]")


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        (
            "United States, united states, Wales, General Motors",
            ["united states", "wales", "general motors"],
        ),
        (
            "Chief Executives; police officers/Suspects",
            ["chief executive", "police officer", "suspect"],
        ),
        ('Buy/sell, a, b, "9/11, 7/7"', ["C-Buy/sell", "C-A, b", "9/11, 7/7"]),
    ],
)
def test_what_is_typed_keeps_its_meaning(backend, typed, values):
    assert Typing({"C-Buy/sell": [], "C-A, b": []}, DEFAULT_PARSER).values(typed) == values
