"""Pages offer a person only what their role allows."""

import re
from urllib.parse import urljoin, urlsplit

import pytest
from lxml.html import fromstring

from patternsmith.web.access import role_needed
from patternsmith.workflows.review.stepping import settle
from support.pages import words
from support.people import signed_in
from support.reviewing import decide

FOR_CHANGING = re.compile(r"/(editor|seeds|new|restore|remove|delete|history/\d+)$")
FILES = re.compile(r"/(export|archive|scenario\.toml|imports/\d+)$")


def pages_from(client, start):
    """One page for each path that links lead to."""
    waiting, seen = [start], set()
    while waiting:
        address = waiting.pop()
        if (path := urlsplit(address).path) in seen or FILES.search(path):
            continue
        seen.add(path)
        response = client.get(address)
        if "html" in response.headers["content-type"]:
            page = fromstring(response.text)
            yield path, page
            links = [urljoin(address, link) for link in page.xpath("//a/@href")]
            waiting += [link for link in links if link.startswith("/")]


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_viewer_is_offered_no_change_and_can_try_text(app, workspace, project):
    decide(workspace, project)
    settle(workspace, project.id)
    viewer, offered = signed_in(app, "vera"), []
    pages = dict(pages_from(viewer, "/"))
    for path, page in pages.items():
        offered += [path] if FOR_CHANGING.search(path) else []
        for form in page.xpath("//form[.//button[not(@type='button')]]"):
            action = urlsplit(form.get("action", path)).path
            if role_needed(form.method, action) != "viewer" and form.method != "DIALOG":
                offered.append((path, action))
    assert len(pages) > 15 and offered == []
    tried = viewer.post("/projects/1/try", data={"text": "Ana Ruiz resigned as chairman."})
    assert tried.status_code == 200 and "Ana Ruiz" in words(tried)
