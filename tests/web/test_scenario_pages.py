import json

import pytest

from patternsmith.patterns.pattern import Mapping
from patternsmith.patterns.scenario_file import read_scenario
from patternsmith.project.settings import METHODS
from patternsmith.workflows.projects.lifecycle import find_project, state_of
from patternsmith.workflows.review.stepping import settle
from support.pages import error_beside, fields, link, saved, send, texts, words

HERE = "/projects/1"


def preview(client, page, changes):
    return client.get(f"{HERE}/editor/preview", params=fields(page, "/editor")[1] | changes)


@pytest.mark.parametrize("method", METHODS)
def test_a_scenario_grows_from_one_typed_sentence(client, workspace, method):
    form = {"name": "Hires", "corpus": 1, "template": "empty", "method": method}
    assert client.post("/projects", data=form).url.path == f"{HERE}/seeds"
    settle(workspace, 1)
    assert "Start with a seed" in words(client.get(f"{HERE}/review"))
    for tab in ("scenario", "base", "roles", "documents", "events", "progress"):
        assert client.get(f"{HERE}/{tab}").status_code == 200
    example = {"origin": "seed", "text": "Ana Ruiz was hired by Acme Corp as treasurer."}
    page = client.get(f"{HERE}/editor", params=example)
    roles = {"role-0": "person", "role-1": "firm", "use-2": "on", "role-2": "post"}
    assert "8 matches in 8 documents" in words(preview(client, page, roles))
    saved(send(client, page, "/editor", roles))
    state = state_of(workspace, find_project(workspace, 1))
    seed = state.approved["verb C-Hire(obj=C-Person)"]
    assert (seed.origin, seed.mapping.roles) == (
        "seed",
        {"subj": "firm", "obj": "person", "as": "post"},
    )
    assert state.predicates == {
        "hire": {"person": ["C-Person"], "firm": ["C-Org"], "post": ["C-Post"]}
    }
    assert state.classes == {"C-Hire": ["hire"], "C-Post": ["treasurer"]}
    assert settle(workspace, 1)[1].covered_documents == 8
    assert len(read_scenario(client.get(f"{HERE}/scenario.toml").text, "download").seeds) == 1
    saved(send(client, client.get(f"{HERE}/scenario"), "/undo", {}))
    undone = state_of(workspace, find_project(workspace, 1))
    assert not (undone.approved or undone.classes or undone.predicates)


def test_a_seed_that_matches_nothing_is_offered_the_nearest(client, state):
    page = client.get(f"{HERE}/editor")
    for changes, nearest in (
        ({"trigger": "hired", "must-1": "Place"}, "… hires Person"),
        ({"trigger": '"suceed"', "must-1": "Person"}, "… succeeds Person"),
    ):
        offered = preview(client, page, changes)
        assert "matches nothing" in words(offered)
        assert texts(offered, "//li//p")[0].startswith(nearest)


def test_keywords_and_searches_lead_to_seeds(client, state):
    page = client.get(f"{HERE}/seeds", params={"keywords": "Hired; bridges"})
    offers = [text.partition(" verb,")[0] for text in texts(page, "//p[@class='pattern']")]
    assert set(offers) == {"… hires Person", "… crosses “bridge”"}
    found = client.get(f"{HERE}/seeds", params={"q": "joining"})
    _, editor = fields(client.get(link(found, "Use this")), "/editor")
    assert (editor["trigger"], editor["origin"]) == (["join"], ["seed"])


def test_the_editor_s_errors_stand_beside_their_fields(client, state):
    page, before = client.get(f"{HERE}/editor"), state()
    for changes, field, message in (
        ({"trigger": " "}, "trigger", "Type the verb"),
        ({"must-0": "C-Persn"}, "slots", 'Did you mean "C-Person"'),
        ({"slot-2": "obj"}, "slots", "listed twice"),
        ({"role-2": "boss"}, "slots", "Choose the place"),
        ({"role-0": "boss", "predicate": ""}, "predicate", "Give the event a name"),
        ({"trigger": "Resign", "must-0": "person", "must-1": ""}, "trigger", "already"),
    ):
        where, text = error_beside(send(client, page, "/editor", {"trigger": "hire"} | changes))
        assert (where, message in text) == (field, True), text
    assert state() == before


def test_an_event_and_its_roles_are_renamed_and_extended_in_one_action(client, state):
    before, page = state(), client.get(f"{HERE}/scenario/event?name=start_job")
    changes = {
        "name": "hiring",
        "role": ["employer", "person", "post", "reason", ""],
        "hints": ["Organisation", "Person", "Post", "scandals, date", ""],
    }
    assert error_beside(send(client, page, "/event", changes | {"name": "Leave job"}))[0] == "name"
    assert error_beside(send(client, page, "/event", {"role": ["post"] * 5}))[0] == "roles"
    saved(send(client, page, "/event", changes))
    assert state().predicates["hiring"]["reason"] == ["C-Date", "C-Reason"]
    assert state().classes["C-Reason"] == ["scandal"]
    roles = {"subj": "employer", "obj": "person", "as": "post"}
    assert next(iter(state().approved.values())).mapping == Mapping(predicate="hiring", roles=roles)
    saved(send(client, client.get(f"{HERE}/scenario"), "/undo", {}))
    assert state() == before


def test_a_class_takes_typed_words_other_classes_and_suggestions(client, state):
    page = client.get(f"{HERE}/scenario/class?name=C-Appoint")
    assert "hire" in texts(client.get(f"{HERE}/scenario/suggestions?name=C-Appoint"), "//label")
    # A colleague adds a word while the form is open.
    saved(send(client, page, "/class", {"ticked": "hire"}))
    changes = {"name": "Move", "members": "appoint,\r\nSworn in; elect", "ticked": "C-Resign"}
    saved(send(client, page, "/class", changes))
    assert state().classes["C-Move"] == ["appoint", "elect", "hire", "swear in", "C-Resign"]
    assert "verb C-Move(subj=C-Org, obj=C-Person)" in state().approved
    assert texts(client.get(f"{HERE}/scenario"), "//li[@class='depth-1']/a") == ["Resign"]
    inner = client.get(f"{HERE}/scenario/class?name=C-Resign")
    assert "contains itself" in words(send(client, inner, "/class", {"ticked": "C-Move"}))
    for name in ("person", "Organisation", "move"):
        assert error_beside(send(client, inner, "/class", {"name": name}))[0] == "name"


def test_deleting_shows_what_depends_on_it(client, state):
    role = client.get(f"{HERE}/scenario/remove?part=role&predicate=leave_job&name=post")
    assert texts(role, "//form//li") == ["Person resigns / departs / quits"]
    page = client.get(f"{HERE}/scenario/remove?part=class&name=C-Appoint")
    assert "would leave the base: Organisation appoints" in words(page)
    saved(send(client, page, "/remove", {}))
    assert len(state().approved) == 1
    assert send(client, page, "/remove", {}).status_code == 404


def test_settings_are_checked_and_recorded(client, state):
    client.post(f"{HERE}/copy", data={"name": "weather"})
    page = client.get(f"{HERE}/settings")
    assert (
        error_beside(send(client, page, "/settings", {"sentence_cutoff": "high"}))[0]
        == "sentence_cutoff"
    )
    changes = {"method": "guided", "rivals": "weather", "equation": 4, "sentence_cutoff": "0,5"}
    saved(send(client, page, "/settings", changes))
    chosen = json.loads(state().settings.model_dump_json(exclude_defaults=True))
    assert chosen == {"rivals": ["weather"], "equation": 4, "sentence_cutoff": 0.5}
    client.post("/projects/2/rename", data={"name": "storms"})
    assert state().settings.rivals == ("storms",)
    client.post("/projects/2/delete")
    assert state().settings.rivals == ()
