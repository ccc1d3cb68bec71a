"""Large and wrong requests get one short answer, in the documented form."""

import gzip
import json
import tracemalloc

import pytest
from pydantic import ValidationError

from patternsmith.errors import UserError
from patternsmith.intake.posted import Documents, read_posted
from patternsmith.patterns.scenario import Scenario
from patternsmith.workflows.corpora.finding import list_corpora
from patternsmith.workflows.imports.import_job import run_imports
from patternsmith.workflows.jobs import claim_job
from support.pages import HTMX, error_beside

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])

GOOD = {"id": "a", "text": "Rain fell."}
MISNAMED = [GOOD] + [{"id": str(number), "body": "Rain fell."} for number in range(200_000)]


def test_the_first_of_many_wrong_records_is_named(client, workspace):
    refusal = client.post("/api/corpora", json={"name": "wire", "documents": MISNAMED})
    assert refusal.status_code == 422
    assert "unknown field `body` - at `$.documents[1]`" in refusal.json()["detail"]
    assert len(list_corpora(workspace)) == 1
    assert not [*workspace.home.glob("posted-*"), *workspace.home.glob("uploads/*")]


def test_wrong_records_take_no_memory(backend):
    body = json.dumps({"documents": MISNAMED}).encode()
    tracemalloc.start()
    try:
        with pytest.raises(UserError):
            read_posted(body, Documents)
        assert tracemalloc.get_traced_memory()[1] < 2 * len(body)
    finally:
        tracemalloc.stop()


def test_a_document_keeps_its_source_and_survives_half_an_emoji(client, workspace):
    source = {"title": "Deal", "url": "https://example.org/b", "publisher": "The Wire"}
    sent = {"id": "b", "text": "\U0001f389 \\ud83c \ud83c", "published": "8 March 2017"} | source
    client.post("/api/corpora", content=json.dumps({"name": "wire", "documents": [GOOD, sent]}))
    run_imports(workspace, claim_job(workspace, "import"))
    kept = {"text": "\U0001f389 \\ud83c \ufffd", "published": "2017-03-08"}
    assert client.get("/api/corpora/2/document?id=b").json() == sent | kept


def test_every_error_has_the_documented_form(client, project):
    def in_parts():
        yield b" " * 2**21

    def documents(**changes):
        return {"json": {"documents": [GOOD, GOOD | changes]}}

    as_json = {"Content-Type": "application/json"}
    answer = {"card_id": 1, "answer": {"verdict": "accept", "ticked": [0, "x"]}}
    for path, options, status, words in (
        ("/corpora", {"headers": {"Content-Length": str(2**30)}}, 413, "limit of 256 MB"),
        ("/projects", {"json": {"name": "x" * 2**21}}, 413, "limit of 1 MB"),
        ("/projects", {"content": in_parts(), "headers": as_json}, 413, "limit of 1 MB"),
        ("/projects", {"content": "{", "headers": as_json}, 422, "not JSON"),
        ("/projects", {"content": b"\xff\xfe\xfd", "headers": as_json}, 400, "body"),
        ("/projects", {"headers": {"Sec-Fetch-Site": "cross-site"}}, 403, "another site"),
        ("/projects/1/decisions", {"json": answer}, 422, "answer.ticked #2"),
        ("/projects/1", {}, 405, "cannot be used in this way"),
        ("/nothing", {}, 404, "no such"),
        ("/corpora", {"content": "{"}, 422, "truncated"),
        ("/corpora", {"content": b'{"name": "\xff"}'}, 422, "Nothing was changed"),
        ("/corpora/1/documents", documents(id=7), 422, "documents[1].id"),
        ("/corpora/1/documents", documents(published="03/04/2020"), 422, "documents[1]"),
        ("/corpora/9/documents", documents(), 404, "no corpus"),
    ):
        response = client.post("/api" + path, **options)
        assert (response.status_code, list(response.json())) == (status, ["detail"]), words
        assert words in response.json()["detail"]


def test_a_gzipped_base_starts_a_project_and_merges(client, state):
    packed = gzip.compress(client.get("/api/projects/1/export").content)
    form, file = {"name": "again", "corpus": 1}, ("posts.base.json.gz", packed)
    made = client.post("/projects", data=form, files={"scenario_file": file})
    assert made.url.path == "/projects/2/base"
    merged = client.post("/merge", data={"download": "1"}, files={"first": file, "second": file})
    assert len(merged.json()["patterns"]) == len(state().approved)
    cut_short = {"first": (file[0], packed[:-20]), "second": file}
    assert "is damaged" in error_beside(client.post("/merge", files=cut_short, headers=HTMX))[1]


def test_a_list_is_checked_only_as_far_as_its_first_mistake(client):
    scenario = {"name": "x", "seeds": [0] * 1000, "classes": {f"C-{n}": 0 for n in range(1000)}}
    with pytest.raises(ValidationError) as refusal:
        Scenario.model_validate(scenario)
    assert refusal.value.error_count() == 2
    new = {"name": "x", "corpus_id": 1, "scenario": {"name": "x", "seeds": [0]}}
    assert "seeds #1" in client.post("/api/projects", json=new).json()["detail"]
