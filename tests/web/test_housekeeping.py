import io
import json
import zipfile

import pytest

from patternsmith.errors import UserError
from patternsmith.workflows.corpora.finding import list_corpora
from patternsmith.workflows.exports.restoring import restore_archive
from patternsmith.workflows.projects.lifecycle import find_project, list_projects
from patternsmith.workflows.reports.progress import key_name, stored_key
from patternsmith.workflows.review.stepping import pattern_base, settle
from patternsmith.workflows.workspace import Workspace
from support.pages import HTMX, error_beside, words
from support.reviewing import decide
from support.rows import search_hits


def test_an_archive_restores_on_another_installation(
    client, workspace, project, new_config, backend
):
    decide(workspace, project)
    client.post("/projects/1/progress/key", files={"key": ("k.csv", "id,relevant\nstory-0,yes\n")})
    latest, step = settle(workspace, 1)
    data = client.get("/projects/1/archive").content
    other_backend = "postgresql" if backend == "sqlite" else "sqlite"
    with Workspace(new_config(other_backend, news=False)) as other:
        restored = restore_archive(other, io.BytesIO(data), "posts.zip")
        assert other.log(restored) == workspace.log(latest)
        assert settle(other, restored.id)[1] == step
        assert pattern_base(other, restored.id) == pattern_base(workspace, 1)
        assert (key_name(other, restored), list(stored_key(other, restored))) == (
            "k.csv",
            ["story-0"],
        )
        assert search_hits(other, "rain")
    again = client.post("/restore", files={"archive": ("posts.zip", data)})
    assert again.url.path == "/projects/2/review"
    assert find_project(workspace, 2).name == "posts (2)"


def changed(data, name, change):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w") as new:
        for file in old.namelist():
            content = old.read(file)
            if name in file and file.endswith(".json"):
                change(fields := json.loads(content))
                content = json.dumps(fields)
            new.writestr(file, content)
    return result


def test_a_damaged_or_newer_archive_is_refused_and_leaves_nothing(client, workspace, state):
    data = client.get("/projects/1/archive").content
    for stream, message in (
        (io.BytesIO(data[: len(data) // 2]), "damaged"),
        (changed(data, "project", lambda m: m.update(archive_version=9)), "Upgrade"),
        (changed(data, "project", lambda m: m["log"].pop(0)), "damaged"),
        (changed(data, "documents", lambda batch: batch.pop()), "damaged"),
        (changed(data, "documents", lambda batch: batch[0][1]["parse"][1].clear()), "damaged"),
    ):
        with pytest.raises(UserError, match=message):
            restore_archive(workspace, stream, "posts.zip")
    assert (len(list_corpora(workspace)), len(list_projects(workspace))) == (1, 1)


def test_projects_and_corpora_are_renamed_copied_and_deleted(client, workspace, project):
    decide(workspace, project)
    client.post("/projects/1/copy", data={"name": "twin"})
    decide(workspace, project, "reject")
    assert len(workspace.log(find_project(workspace, "twin"))) == 3
    taken = client.post("/projects/2/rename", data={"name": " posts"}, headers=HTMX)
    assert error_beside(taken)[0] == "rename"

    client.post("/corpora/1/rename", data={"name": "wire"})
    assert "160 documents" in words(client.post("/corpora/1/copy", data={"name": "spare"}))
    assert workspace.documents(2, [0, 159]) == workspace.documents(1, [0, 159])
    assert "Delete its projects first: posts, twin" in words(client.post("/corpora/1/delete"))
    assert "2 decisions and 3 patterns go for good" in words(client.get("/projects/1/delete"))
    for path in ("/projects/1", "/projects/2", "/corpora/1"):
        assert client.post(f"{path}/delete").status_code == 200
    assert ([c.name for c in list_corpora(workspace)], list_projects(workspace)) == (["spare"], [])
