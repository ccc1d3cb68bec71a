import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.workspace import Workspace
from support.needs import missing
from support.processes import PATIENCE_SECONDS, environment, serving
from support.reviewing import show_card, start_project

POLICY = re.compile("Content.Security.Policy", re.IGNORECASE)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="session")
def site(new_config):
    """One server for all the tests that need not stop it."""
    config = new_config("sqlite")
    with Workspace(config) as workspace, serving(environment(config)) as server:
        yield workspace, server.url


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not found:
        missing("Chromium", "apt-get install chromium")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def page(browser):
    """A laptop's window, in which a script error or a breach of the policy fails the test."""
    faults = []
    with browser.new_context(
        viewport={"width": 1366, "height": 768}, ignore_https_errors=True
    ) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("dialog", faults.append)
        context.on("console", lambda m: POLICY.search(m.text) and faults.append(m.text))
        yield context.new_page()
    assert faults == []


@pytest.fixture
def review(site, page, request, monkeypatch):
    """Opens a new project at the given card, and gives a way to read its decisions."""
    workspace, url = site

    def open_at(card):
        with monkeypatch.context() as patch:
            patch.setattr("patternsmith.store.jobs.request", lambda *_: None)
            project = start_project(workspace, request.node.name[:100])
        show_card(workspace, project, card)
        page.goto(f"{url}/projects/{project.id}/review")

        def decisions():
            expect(page.locator("#review:has(#card) .standing b")).to_have_text("1 decision")
            log = workspace.log(find_project(workspace, project.id))
            return [e.action for e in log if e.action.kind not in ("started", "documents")]

        return decisions

    return open_at
