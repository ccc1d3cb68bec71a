import re

import pytest

from patternsmith.resources import TEMPLATES
from patternsmith.web.app import MAX_FORM_BYTES
from patternsmith.workflows.projects.lifecycle import list_projects

NEW_PROJECT = {"name": "posts", "corpus": 1, "template": "succession"}


@pytest.fixture
def backend():
    return "sqlite"


def test_only_loopback_names_are_served(client):
    for host in ("localhost:8000", "127.0.0.1", "[::1]:9000"):
        assert client.get("/", headers={"Host": host}).status_code == 200
    for host in ("other.example", "127.0.0.1.other.example", "localhost:80@other.example", ""):
        assert client.get("/", headers={"Host": host}).status_code == 400


def test_another_site_cannot_post(client, workspace):
    for headers in (
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert client.post("/projects", data=NEW_PROJECT, headers=headers).status_code == 403
    assert not list_projects(workspace)
    own = {"Origin": "http://127.0.0.1:8000", "Sec-Fetch-Site": "same-origin"}
    assert client.post("/projects", data=NEW_PROJECT, headers=own).status_code == 200


def test_every_response_has_the_policy(client):
    for path in ("/", "/nowhere", "/static/style.css"):
        policy = client.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


def test_no_template_has_inline_code_or_unescaped_text():
    forbidden = re.compile(r"<script(?! src)|<style|\sstyle=\"[^\"]|\son\w+=|hx-on|\|\s*safe")
    assert [t.name for t in TEMPLATES.rglob("*.html") if forbidden.search(t.read_text())] == []


def test_only_uploads_may_be_large(client, project):
    large = "Rain fell. " * (MAX_FORM_BYTES // 10)
    note = {"card": 1, "note": large}
    assert client.post(f"/projects/{project.id}/decisions", data=note).status_code == 413
    files = {"files": ("large.txt", large)}
    assert client.post("/corpora/1/files", files=files).status_code == 200
    too_large = {"Content-Length": str(2**32)}
    assert client.post("/corpora/1/files", files=files, headers=too_large).status_code == 413


def test_too_many_files_at_once_are_refused_with_the_way_round(client):
    files = [("files", (f"{number}.txt", "Rain fell.")) for number in range(1001)]
    response = client.post("/corpora/1/files", files=files)
    assert response.status_code == 400
    assert "1000. Put them in one .zip" in response.text
