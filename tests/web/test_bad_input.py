"""Each field of each form on the site, spoilt in turn. The client raises on any crash."""

import json

import pytest
from lxml.html import fromstring

from patternsmith.workflows.review.stepping import settle
from support.pages import HTMX
from support.reviewing import decide

ODD = ["", '"\0', "C-", str(2**63), "*, 🎉/{"]
PAGES = [
    "review",
    "history/3",
    "scenario/event?name=start_job",
    "scenario/class?name=C-Post",
    "scenario/remove?part=role&predicate=leave_job&name=post",
    "editor?key=verb C-Resign(subj=C-Person)",
    "base",
    "events",
    "documents",
    "document?id=story-0",
    "seeds",
    "settings",
]
QUERIES = {
    "editor": ["text", "doc", "frame", "pattern", "key"],
    "matches": ["key", "pattern"],
    "text": ["id"],
    "review": ["pick"],
    "editor/preview": ["original"],
    "events": ["from", "pattern"],
    "export": ["format"],
}


@pytest.mark.parametrize("backend", ["sqlite"])
def test_no_odd_field_crashes_a_page(client, workspace, project, monkeypatch):
    decide(workspace, project)
    settle(workspace, 1)
    # Every form meets the same project, and the next card is not waited for.
    monkeypatch.setattr("patternsmith.store.projects.append", lambda *_: None)
    monkeypatch.setattr("patternsmith.web.pages.review._WAIT_SECONDS", 0)
    statuses = set()
    for page in PAGES:
        for form in fromstring(client.get(f"/projects/1/{page}").text).forms:
            values = dict(form.form_values()) | {
                "verdict": "accept",
                "mark": "disable",
                "label": "none",
            }
            address = form.action or f"/projects/1/{page}"
            named = dict.fromkeys(field.name for field in form.inputs if field.name)
            # The rows of a form are alike, so the first of each kind stands for them.
            kinds = {name.partition(":")[0].rstrip("0123456789"): name for name in reversed(named)}
            if form.get("method") == "dialog" or address.endswith(("/undo", "/redo", "/copy")):
                continue
            for name in kinds.values():
                for odd in ODD:
                    sent = {"params" if form.method == "GET" else "data": values | {name: odd}}
                    statuses.add(
                        client.request(form.method, address, headers=HTMX, **sent).status_code
                    )
    for page, names in QUERIES.items():
        for query in ({name: odd} for name in names for odd in ODD):
            statuses.add(client.get(f"/projects/1/{page}", params=query).status_code)
    assert statuses == {200, 204, 404, 409, 422}


def test_no_odd_text_crashes_the_api(client, workspace, state):
    card = settle(workspace, 1)[0].revision
    for odd in ("\0", "\ud800", ""):
        mapping = {"predicate": odd, "roles": {"subj": odd}}
        for path, body in (
            ("corpora", {"name": odd, "documents": [{"id": odd, "text": odd}]}),
            ("corpora/1/documents", {"documents": [{"id": "a" + odd, "text": odd}]}),
            ("projects", {"name": "p", "corpus_id": 1, "scenario": odd}),
            ("projects", {"name": "q", "corpus_id": 1, "scenario": {"seeds": [{"verb": odd}]}}),
            ("projects/1/extract", {"text": "Ana Ruiz resigned" + odd}),
            (
                "projects/1/decisions",
                {"card_id": card, "answer": {"verdict": "accept", "mapping": mapping}},
            ),
            (
                "projects/1/decisions",
                {"card_id": card, "answer": {"verdict": "accept", "pattern": {"verb": odd}}},
            ),
        ):
            headers = {"Content-Type": "application/json"}
            response = client.post(f"/api/{path}", content=json.dumps(body), headers=headers)
            assert response.status_code < 300 or response.json()["detail"]
