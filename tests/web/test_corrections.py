"""Each correction, from the API or a form through to every export."""

import pytest

from patternsmith.extraction.corrections.cards import event_card
from patternsmith.project import log
from patternsmith.project.edits import Renamed
from patternsmith.project.topics import Claim
from patternsmith.workflows.corrections.events import document_events
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.projects.lifecycle import find_project, record
from patternsmith.workflows.review.stepping import settle
from support import news
from support.arrests import start_arrests
from support.correcting import Api, at
from support.pages import HTMX, error_beside, fields, link, saved, send, texts, words
from support.reviewing import decide, show_card

HERE = "/projects/1"
DOC = "story-0"
FOUND = ("no", "Delta Corp", "Helen Clark", "president")
POST, LEWIS = at(DOC, "president", "post"), at(DOC, "Maria Lewis", "person")
DIRECTOR = at(DOC, "director", "post")


@pytest.fixture
def api(client, state):
    return Api(client)


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        ({}, [("confirmed", *FOUND[1:])]),
        ({"act": "delete"}, []),
        (
            {"edits": {"removed": [POST], "added": [DIRECTOR]}},
            [("corrected", "Delta Corp", "Helen Clark", "director")],
        ),
        (
            {"edits": {"reassigned": [POST | {"new_role": "organization"}]}},
            [("corrected", "Delta Corp; president", "Helen Clark", "")],
        ),
    ],
    ids=["confirm", "delete", "replace", "reassign"],
)
def test_a_correction_reaches_every_export_outlives_learning_and_is_taken_back(
    api, client, workspace, project, correction, expected
):
    assert api.rows(DOC) == [FOUND]
    entry = api.correct(DOC, **correction)["entry"]
    assert api.rows(DOC) == expected
    page = client.get(f"{HERE}/document?id={DOC}")
    assert (
        texts(page, "//*[contains(@class, 'ruled')]")[0].split()[0]
        == [*expected, ["deleted"]][0][0]
    )
    api.post(f"/decisions/{entry}/take-back", 204)
    assert api.rows(DOC) == [FOUND]
    api.correct(DOC, **correction)
    decide(workspace, project, "reject")
    assert api.rows(DOC) == expected


def test_a_ruled_event_stays_when_its_pattern_is_disabled(api, client, state):
    api.correct(DOC)
    saved(
        client.post(
            f"{HERE}/base", data={"mark": "disable", "key": list(state().approved)}, headers=HTMX
        )
    )
    assert api.rows(DOC) == [("confirmed", *FOUND[1:])] and api.get("/events").json()["total"] == 1


def test_a_date_and_a_place_are_typed_and_understood(api):
    api.correct(DOC, edits={"when": "7 March 2017", "where": "paris, texas"})
    [record] = api.records(DOC)
    assert record["when"]["value"] == "2017-03-07"
    assert (record["where"]["name"], record["where"]["country"]) == ("Paris", "US")
    api.correct(DOC, edits={"when": ""})
    [record] = api.records(DOC)
    assert record["when"] is None and record["where"]["region"] == "Texas"


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"when": "3/7/2017"}, "not a date beyond doubt"),
        ({"where": "?"}, "names no place"),
        ({"added": [{"role": "post", "start": 5, "end": 9000}]}, "no words of the document"),
        ({"added": [{"role": "post", "start": 9, "end": 5}]}, "no words of the document"),
        ({"added": [DIRECTOR | {"role": "job"}]}, "job"),
    ],
)
def test_a_correction_that_cannot_be_used_changes_nothing(api, state, edits, message):
    assert message in api.correct(DOC, 422, edits=edits)["detail"]
    assert not state().events


def test_events_are_added_split_and_joined(api):
    api.correct(
        DOC,
        act="split",
        edits={"added": [LEWIS]},
        moved=[at(DOC, "Maria Lewis")],
        copied=[at(DOC, "Delta Corp")],
    )
    assert api.rows(DOC) == [
        ("corrected", *FOUND[1:]),
        ("corrected", "Delta Corp", "Maria Lewis", ""),
    ]
    api.correct(DOC, act="join", other=api.events(DOC)[1]["id"])
    joined = ("corrected", "Delta Corp", "Helen Clark; Maria Lewis", "president")
    assert api.rows(DOC) == [joined]
    edits = {"added": [at("story-24", "David Lewis", "person")]}
    api.post("/corrections/additions", doc="story-24", predicate="leave_job", edits=edits)
    assert api.rows("story-24") == [("added", "", "David Lewis", "")]
    history = [entry["what"] for entry in api.get("/decisions").json()["entries"]]
    assert history[0] == "added an event in document story-24: leave job (“David Lewis” as person)"


def test_two_mentions_of_one_person_are_split_into_two_events(client, workspace, tmp_path):
    text = "Police arrested Maria Lopez in Denver. Officers arrested Lopez at home."
    records = news.write_records(tmp_path / "twice.jsonl", [{"id": "twice", "text": text}])
    import_now(workspace, "arrests", [records])
    api = Api(client, start_arrests(workspace, tmp_path).id)
    first, second = ({"start": at, "end": at + 8} for at in (7, text.rindex("arrested")))
    [event] = api.events("twice")
    both = [{"start": event["fillers"][0]["start"], "end": event["fillers"][0]["end"]}]
    api.correct("twice", 422, act="split", moved=[first, second], copied=both)
    api.correct("twice", act="split", moved=[second], copied=both)
    rows = [(r["fillers"][0]["text"], r["sentence"][:6]) for r in api.records("twice")]
    assert rows == [("Maria Lopez", "Police"), ("Maria Lopez", "Office")]


def test_incidents_are_joined_and_split_and_names_made_one(api):
    def incidents():
        return api.get("/events", rows="incidents").json()["total"]

    before, ids = incidents(), [api.events(doc)[0]["id"] for doc in (DOC, "story-16")]
    api.post("/corrections/incidents", act="join", events=ids)
    assert incidents() == before - 1
    assert (
        "one incident already"
        in api.post("/corrections/incidents", 422, act="join", events=ids)["detail"]
    )
    api.post("/corrections/incidents", act="split", events=ids[:1])
    assert incidents() == before
    api.post("/names", name="Delta Air Lines", others=["delta corp"])
    assert api.rows(DOC) == [("no", "Delta Air Lines", *FOUND[2:])]
    api.post("/names/free", name="Delta Corp")
    assert api.rows(DOC) == [FOUND]
    assert "no row" in api.post("/names", 422, name="Delta", others=["Detla Corp"])["detail"]


def test_answers_on_extraction_cards_and_labels_hold_in_exports(api, workspace, project):
    def enter(change):
        record(workspace, find_project(workspace, project.id), [change], "ana")

    verdicts = [(POST, False), (DIRECTOR, True)]
    judged = [
        {"claim": Claim(doc=DOC, predicate="start_job", **c), "right": r} for c, r in verdicts
    ]
    enter(log.ExtractionsJudged(judgements=judged))
    assert api.rows(DOC) == [("no", "Delta Corp", "Helen Clark", "director")]
    api.correct("story-32")
    enter(log.LabelsGiven(labels={"story-16": False, "story-32": False}))
    assert api.rows("story-16") == [] and len(api.rows("story-32")) == 1


def editor(client, api):
    query = {"doc": DOC, "event": api.events(DOC)[0]["id"]}
    return client.get(f"{HERE}/corrections/event", params=query, headers=HTMX)


def test_a_form_finds_typed_words_and_offers_the_pattern_for_them(client, api, state):
    typed = {"verdict": "accept", "words-0": "maria  lewis", "as-0": "person"}
    missing = send(client, editor(client, api), "/event", typed | {"words-0": "Lewi"})
    assert "does not have the words “Lewi”" in error_beside(missing)[1]
    reply = send(client, editor(client, api), "/event", typed)
    assert api.rows(DOC) == [("corrected", "Delta Corp", "Helen Clark; Maria Lewis", "president")]
    offered = client.get(link(reply, "succeeds"))
    saved(send(client, offered, "/editor", {}))
    *_, written = state().approved.values()
    assert written.pattern.key == "verb succeed(obj=C-Person)"
    assert ("obj", "start_job", "person") in [a[:3] for a in written.assignments]


def test_an_open_form_does_not_revert_a_newer_correction_unwarned(client, api):
    opened = editor(client, api)
    api.correct(DOC, edits={"removed": [POST]})
    refused = send(client, opened, "/event", {"verdict": "accept"})
    assert "has corrected this event" in words(refused)
    assert api.rows(DOC) == [("corrected", "Delta Corp", "Helen Clark", "")]
    warned = {"verdict": "accept", "warned": refused.headers["Patternsmith-Warned"]}
    saved(send(client, opened, "/event", warned))
    assert api.rows(DOC) == [("confirmed", *FOUND[1:])]


def test_an_open_form_follows_a_role_that_was_renamed_meanwhile(client, api, workspace, state):
    opened = editor(client, api)
    rename = {"part": "role", "predicate": "start_job", "old": "post", "new": "job"}
    record(workspace, find_project(workspace, 1), [Renamed(**rename)], "ben")
    saved(send(client, opened, "/event", {"verdict": "accept"}))
    assert [f["role"] for f in api.records(DOC)[0]["fillers"]] == ["organization", "person", "job"]


def test_an_event_card_is_answered_and_changed_in_the_history(client, api, workspace, state):
    project = settle(workspace, 1)[0]
    [document] = workspace.documents(1, [0])
    rows = list(document_events(workspace, project, document).in_table.values())
    show_card(workspace, project, event_card(document, rows[0], rows))
    assert api.get("/card").json()["step"]["card"]["kind"] == "event"
    assert texts(client.get(f"{HERE}/review"), "//h1") == [
        "Is this start job event right, at “appointed”?"
    ]
    edits = {"removed": [POST], "added": [DIRECTOR], "when": "2017"}
    entry = api.post(
        "/decisions", card_id=project.revision, answer={"verdict": "accept", "edits": edits}
    )["entry"]
    assert api.rows(DOC) == [("corrected", "Delta Corp", "Helen Clark", "director")]
    assert state().history == [("event", True)]
    past = client.get(f"{HERE}/history/{entry}")
    _, shown = fields(past, f"/history/{entry}")
    assert (shown["keep"], shown["words-0"], shown["when"]) == (["0", "1"], ["director"], ["2017"])
    saved(send(client, past, f"/history/{entry}", {"verdict": "accept", "keep": ["0", "1", "2"]}))
    assert api.rows(DOC) == [("corrected", "Delta Corp", "Helen Clark", "director; president")]
