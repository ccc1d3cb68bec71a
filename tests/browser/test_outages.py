"""What pages do while the server is dead, hung or cut off, behind a real nginx."""

import signal

import pytest
from playwright.sync_api import expect

from patternsmith.workflows.accounts.users import add_account, add_token
from patternsmith.workflows.corpora.finding import list_corpora
from patternsmith.workflows.projects.lifecycle import find_project, list_projects
from patternsmith.workflows.review.stepping import settle
from patternsmith.workflows.workspace import Workspace
from support import news
from support.browsing import expect_card_after, press
from support.people import PASSWORD
from support.processes import environment, free_port, serving, wait_for
from support.proxy import tls_proxy
from support.reviewing import start_project

pytestmark = pytest.mark.browser

UNKNOWN = "not known yet whether the decision was saved"


@pytest.fixture(scope="module")
def behind_proxy(new_config, tmp_path_factory):
    """With no worker, a reply waits a second for its card. That leaves time to kill the server."""
    config = new_config("sqlite")
    with (
        Workspace(config) as workspace,
        serving(environment(config), free_port(), options=["--no-worker"]) as server,
        tls_proxy(tmp_path_factory.mktemp("nginx"), server.url) as (url, _),
    ):
        token = add_token(workspace, add_account(workspace, "ana", "analyst", PASSWORD), "browser")
        yield workspace, server, url, token


@pytest.fixture
def outage(behind_proxy, page, request):
    workspace, server, url, token = behind_proxy
    page.context.set_extra_http_headers({"Authorization": f"Bearer {token}"})
    project = start_project(workspace, request.node.name)
    settle(workspace, project.id)
    page.goto(f"{url}/projects/{project.id}/review")

    def decisions():
        log = workspace.log(find_project(workspace, project.id))
        return [entry.action for entry in log if entry.action.kind == "pattern"]

    return workspace, server, url, decisions


def test_a_server_killed_just_after_the_commit_has_saved_once(page, outage):
    _, server, _, decisions = outage
    press(page, "r")
    wait_for(decisions)
    server.kill()
    expect(page.locator("#notice")).to_contain_text(UNKNOWN)
    server.start()
    expect(page.locator("#notice")).to_contain_text("This page shows what it saved")
    expect(page.locator(".standing b")).to_have_text("1 decision")
    assert len(decisions()) == 1


def test_a_502_replaces_no_card_no_upload_and_no_part_that_polls(page, outage, tmp_path):
    workspace, server, url, decisions = outage
    upload, polling = page.context.new_page(), page.context.new_page()
    upload.goto(f"{url}/corpora")
    upload.get_by_label("Name", exact=True).fill("Late")
    file = news.write_records(tmp_path / "late.jsonl", news.stories(2))
    upload.get_by_label("Files", exact=True).set_input_files(file)
    waiting = start_project(workspace, "waiting")
    polling.goto(f"{url}/projects/{waiting.id}/review")
    server.kill()

    press(page, "n")
    page.keyboard.type("keep this")
    press(page, "Escape", "t")
    upload.get_by_role("button", name="Upload and preview").click()
    for tab in (page, upload, polling):
        expect(tab.locator("#notice")).to_contain_text("The server is not answering")
        expect(tab.locator("body")).not_to_contain_text("Bad Gateway")
    page.get_by_role("button", name="Stop trying").click()
    expect(page.locator("#notice")).to_contain_text("Send it again")
    expect(page.get_by_label("Note")).to_have_value("keep this")
    expect(upload.get_by_label("Name", exact=True)).to_have_value("Late")

    settle(workspace, waiting.id)
    server.start()
    expect_card_after(polling, "0 decisions")
    expect(polling.locator("#notice")).to_be_empty()
    upload.wait_for_url("**/imports/**")
    assert [corpus.name for corpus in list_corpora(workspace)].count("Late") == 1
    press(page, "t")
    expect(page.locator(".standing b")).to_have_text("1 decision")
    assert [decision.note for decision in decisions()] == ["keep this"]


def test_a_hung_server_is_named_and_waited_for(page, outage):
    _, server, _, decisions = outage
    server.process.send_signal(signal.SIGSTOP)
    try:
        press(page, "r")
        expect(page.locator("#notice")).to_contain_text(UNKNOWN)
    finally:
        server.process.send_signal(signal.SIGCONT)
    expect(page.locator(".standing b")).to_have_text("1 decision")
    expect(page.locator("#notice")).to_be_empty()
    assert len(decisions()) == 1


def test_a_lost_reply_does_not_make_a_name_seem_taken(page, outage):
    workspace, _, url, _ = outage

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.goto(f"{url}/projects/new?corpus=1")
    page.get_by_label("Name", exact=True).fill("Once")
    page.route("**/projects", lose_the_reply, times=1)
    page.get_by_role("button", name="Create project").click()
    expect(page.get_by_role("link", name="Once", exact=True)).to_be_visible()
    expect(page.locator("#notice")).to_contain_text("This page shows what it saved")
    assert [project.name for project in list_projects(workspace)].count("Once") == 1
