from patternsmith.patterns.base import read_base
from patternsmith.workflows.review.stepping import pattern_base
from support.pages import HTMX, error_beside, send, texts
from support.reviewing import decide


def test_a_base_starts_a_project_with_nothing_lost(client, workspace, project):
    decide(workspace, project)
    file = {"scenario_file": ("posts.json", client.get("/projects/1/export").content)}
    client.post("/projects", data={"name": "again", "corpus": 1}, files=file)
    assert pattern_base(workspace, 2) == pattern_base(workspace, 1)


def test_two_bases_merge_with_their_conflicts_shown(client, workspace, project, state):
    first = client.get("/projects/1/export").content
    decide(workspace, project)
    editor = client.get("/projects/1/editor", params={"key": "verb C-Resign(subj=C-Person)"})
    send(client, editor, "/editor", {"role-1": "", "role-2": ""})
    send(client, client.get("/projects/1/scenario/class?name=C-Post"), "/class", {"ticked": "dean"})
    files = {
        "first": ("a.json", first),
        "second": ("b.json", client.get("/projects/1/export").content),
    }

    shown = client.post("/merge", files=files, headers=HTMX)
    assert texts(shown, "//tbody//th") == ["Person resigns / departs / quits", "The class Post"]
    merged = read_base(client.post("/merge", files=files, data={"download": True}).text, "merged")
    assert len(merged.patterns) == 3 and "dean" in merged.classes["C-Post"]
    assert all(approved in merged.patterns for approved in read_base(first.decode(), "a").patterns)
    damaged = client.post("/merge", files=files | {"second": ("b.json", "{")}, headers=HTMX)
    assert error_beside(damaged)[0] == "second"
