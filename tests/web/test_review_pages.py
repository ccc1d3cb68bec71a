from patternsmith.patterns.pattern import Mapping
from patternsmith.project import edits
from patternsmith.workflows.projects.editing import apply_edits
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.review.stepping import run_unattended, settle
from support import reviewing
from support.pages import HTMX, error_beside, fields, link, saved, send, texts, words
from support.reviewing import decide, show_card

HERE = "/projects/1"


def answer(client, page, changes, ending="/decisions"):
    action, values = fields(page, ending)
    return client.post(action, data=values | changes, follow_redirects=False)


def test_an_edit_changes_the_counts_and_is_what_gets_accepted(client, state):
    page = client.get(f"{HERE}/review")
    edit = {"verdict": "accept", "trigger": "flooded", "must:subj": "", "must:obj": "homes"}
    query = fields(page, "/decisions")[1] | edit
    counted = client.post(f"{HERE}/recount", data=query)
    assert "floods “home”" in words(counted) and len(texts(counted, "//li")) == 10
    more = texts(client.post(f"{HERE}/recount", data=query | {"examples": 30}), "//li")
    assert len(more) == 30 and more[:10] == texts(counted, "//li")
    assert error_beside(send(client, page, "/decisions", edit | {"trigger": "a, b"}))[0] == "edit"
    answer(client, page, edit | {"secondary": "on", "note": "wet"})
    accepted = state().approved["verb flood(obj=home)"]
    assert (accepted.tier, accepted.accepted.note) == ("secondary", "wet")
    assert all("flooded" in example.text for example in accepted.accepted.examples)


def test_a_runner_up_can_be_picked_or_several_decided_at_once(client, workspace, state):
    _, step = settle(workspace, 1)
    first, second = (runner_up.pattern for runner_up in step.runners_up[:2])
    listed = client.get(f"{HERE}/runners-up")
    assert len(texts(listed, "//li")) == len(step.runners_up)
    assert send(client, listed, "/several", {}).status_code == 422
    answer(client, listed, {"verdict-1": "reject", "verdict-2": "topic-only"}, "/several")
    assert (list(state().rejected), state().approved[second.key].use) == ([first.key], "topic-only")
    assert client.get(link(client.get(f"{HERE}/history"), "Change")).status_code == 200
    saved(send(client, client.get(f"{HERE}/history"), "/undo", {}))
    assert state().step == 0
    picked = client.get(
        f"{HERE}/review", params={"card": settle(workspace, 1)[0].revision, "pick": 2}
    )
    answer(client, picked, {"verdict": "reject"})
    assert list(state().rejected) == [second.key]


def test_the_second_to_answer_can_overrule_on_the_record(client, workspace, project, state):
    page = client.get(f"{HERE}/review")
    card = decide(workspace, project, "reject", by="ben")
    decide(workspace, project, "reject", by="ben")
    settle(workspace, 1)
    refusal = answer(client, page, {"verdict": "topic-only"})
    assert refusal.status_code == 409 and "ben rejected" in words(refusal)
    assert send(client, refusal, "/history/3", {}).headers["HX-Redirect"].endswith("/review")
    assert state().approved[card.pattern.key].use == "topic-only" and len(state().rejected) == 1
    history = client.get(f"{HERE}/history")
    assert "Changed entry 3, and kept as topic-only" in words(history)
    assert len(texts(history, "//s")) == 1
    saved(send(client, history, "/undo", {}))
    assert len(state().rejected) == 2


def test_an_answer_to_a_runner_up_leaves_the_first_card_open(client, workspace, state):
    page, revision = client.get(f"{HERE}/review"), settle(workspace, 1)[0].revision
    answer(client, client.get(f"{HERE}/review?card={revision}&pick=3"), {"verdict": "reject"})
    settle(workspace, 1)
    assert answer(client, page, {"verdict": "accept"}).status_code == 303
    assert state().history == [("pattern", False), ("pattern", True)]


def test_an_old_decision_is_changed_under_the_names_of_today(client, workspace, project, state):
    card = decide(workspace, project, "reject")
    renames = [
        edits.Renamed(part="predicate", old="start_job", new="hiring"),
        edits.Renamed(part="role", predicate="hiring", old="person", new="hire"),
    ]
    apply_edits(workspace, 1, lambda _: renames, "ana")
    slot = card.slots[0].name
    changes = {"verdict": "accept", "predicate": "hiring", f"role:hiring:{slot}": "hire"}
    blank = {f"role:hiring:{other.name}": "" for other in card.slots}
    saved(send(client, client.get(f"{HERE}/history/3"), "/history/3", blank | changes))
    mapping = Mapping(predicate="hiring", roles={slot: "hire"})
    assert state().approved[card.pattern.key].mapping == mapping
    assert fields(client.get(f"{HERE}/history/3"), "/3")[1][f"role:hiring:{slot}"] == ["hire"]
    saved(client.post(f"{HERE}/history/4/take-back", headers=HTMX))
    assert state().approved[card.pattern.key].mapping.predicate == "start_job"
    saved(client.post(f"{HERE}/history/3/take-back", headers=HTMX))
    assert state().is_open(card.pattern)
    assert client.post(f"{HERE}/history/1/take-back").status_code == 404


def test_a_list_comes_back_with_its_ticks_and_its_note_is_searchable(client, workspace, project):
    show_card(workspace, project, reviewing.WORD_CARD)
    changes = {"verdict": "accept", "ticked": [0, 2], "note": "Asked the Desk"}
    answer(client, client.get(f"{HERE}/review"), changes)
    settle(workspace, 1)
    found = client.get(f"{HERE}/history", params={"q": "desk TREASURER"})
    assert len(texts(found, "//tbody/tr")) == 1
    _, shown = fields(client.get(link(found, "Change")), "/history/2")
    assert (shown["ticked"], shown["note"]) == (["0", "2"], ["Asked the Desk"])


def test_skipped_cards_can_be_brought_back_when_nothing_else_is_left(client, workspace, project):
    first = decide(workspace, project, "skip")
    while settle(workspace, 1)[1].card:
        decide(workspace, project, "skip")
    answer(client, client.get(f"{HERE}/review"), {}, "/skipped")
    assert settle(workspace, 1)[1].card.pattern == first.pattern


def test_the_base_is_filtered_confirmed_remapped_and_disabled(client, workspace, state):
    list(run_unattended(workspace, 1, "ana", 2))
    page = client.get(f"{HERE}/base", params={"origin": "automatic", "sort": "fewest"})
    assert len(texts(page, "//tbody/tr")) == 2
    key = next(key for key, approved in state().approved.items() if approved.origin == "automatic")
    saved(send(client, page, "/base", {"key": key, "mark": "confirm"}))
    assert state().approved[key].origin == "reviewed"

    seed = "verb C-Resign(subj=C-Person)"
    editor = client.get(f"{HERE}/editor", params={"key": seed})
    saved(send(client, editor, "/editor", {"role-1": "", "role-2": "", "tier": "secondary"}))
    assert state().approved[seed].mapping.roles == {"subj": "person"}
    [row] = texts(client.get(f"{HERE}/base?tier=secondary&predicate=leave_job"), "//tbody/tr")
    assert "in relevant sentences only" in row
    matches = texts(client.get(f"{HERE}/matches", params={"key": seed}), "//ol/li")
    assert f" {len(matches)} matches" in row and all("resigned" in match for match in matches)

    saved(send(client, page, "/base", {"key": seed, "mark": "disable"}))
    assert "C-Resign" not in str(client.get(f"{HERE}/export").json()["patterns"])
    assert len(texts(client.get(f"{HERE}/base?origin=disabled"), "//tbody/tr")) == 1
    revision = find_project(workspace, 1).revision
    assert send(client, page, "/base", {"key": seed, "mark": "disable"}).status_code == 422
    assert find_project(workspace, 1).revision == revision
