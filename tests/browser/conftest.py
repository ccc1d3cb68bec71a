import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from patternsmith.workflows.workspace import Workspace
from support.needs import missing
from support.processes import PATIENCE_SECONDS, environment, serving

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
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        yield page
    assert faults == []
