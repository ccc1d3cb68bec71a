import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from patternsmith.workflows.accounts.users import add_account, add_token
from patternsmith.workflows.imports.importing import upload_files
from patternsmith.workflows.workspace import Workspace
from support import reviewing
from support.browsing import press, visit
from support.processes import environment, serving
from support.reviewing import decide, show_card, start_project

pytestmark = pytest.mark.browser

SEED = "verb C-Resign(subj=C-Person)"
PAGES = ["", "projects/new", "restore", "merge", "corpora", "corpora/1?q=rain", "corpora/1/delete"]
PAGES += ["corpora/1/document?id=story-0", "imports/1", "api/docs", "nowhere"]
PROJECT_PAGES = [
    *("scenario", "scenario/event?name=start_job", "scenario/class?name=C-Post"),
    *("scenario/remove?part=class&name=C-Resign", "seeds?keywords=hire", "seeds?q=resigned"),
    *("editor?text=Acme Corp hired Ana Ruiz as chief.", f"editor?key={SEED}"),
    *("base", "roles", f"matches?key={SEED}", "documents?q=resigned", "document?id=story-0&at=0"),
    *(
        "events?q=resigned",
        "check",
        "names",
        "try",
        "progress",
        "history",
        "history/3",
        "downloads",
        "settings",
        "delete",
    ),
]
# Nothing but colour changes with the scheme.
DARK = {"runOnly": ["color-contrast", "link-in-text-block"], "resultTypes": ["violations"]}


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    page.emulate_media(color_scheme="dark")
    found += page.evaluate("options => axe.run(options)", DARK)["violations"]
    page.emulate_media(color_scheme="light")
    return [
        f"{page.url} {fault['id']}: {fault['nodes'][0]['html'][:150]}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def fits_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 667})
    width = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size({"width": 1366, "height": 768})
    return width == 375


def test_no_page_has_a_serious_fault_or_overflows_a_phone(page, site, tmp_path):
    workspace, url = site
    project = start_project(
        workspace, "every_page_of_a_project_whose_name_has_no_space_to_break_at"
    )
    decide(workspace, project)
    file = tmp_path / "an_export_whose_name_has_no_space_to_break_at.csv"
    file.write_text("id,text\n1,Rain fell.\n")
    with file.open("rb") as stream:
        upload = upload_files(workspace, file.stem, [(file.name, stream)])
    addresses = [
        *PAGES,
        f"imports/{upload.id}",
        f"corpora/{upload.corpus_id}",
        *(f"projects/{project.id}/{p}" for p in PROJECT_PAGES),
    ]
    faults = []
    for address in addresses:
        visit(page, f"{url}/{address}")
        assert (page.locator("h1").inner_text() == "That did not work") == (address == "nowhere")
        faults += serious_faults(page)
        assert fits_a_phone(page), address
    visit(page, f"{url}/projects/{project.id}/events")
    page.locator(".opener a").first.click()
    expect(page.locator(".event-editor[role]")).to_be_visible()
    faults += serious_faults(page)
    assert fits_a_phone(page)
    visit(page, f"{url}/projects/{project.id}/check")
    page.get_by_role("button", name="Draw a sample").click()
    expect(page.locator("#card")).to_be_visible()
    faults += serious_faults(page)
    assert fits_a_phone(page)
    page.goto(f"{url}/projects/{project.id}/review")
    expect(page.locator("#card")).to_be_visible()
    for key in "od?":
        press(page, key)
        expect(page.locator("dialog[open] h2")).to_be_visible()
        faults += serious_faults(page)
        press(page, "Escape")
    assert faults == []


def test_no_card_has_a_serious_fault(page, site, monkeypatch):
    workspace, url = site
    monkeypatch.setattr("patternsmith.store.jobs.request", lambda *_: None)
    faults = []
    for card in (
        reviewing.PATTERN_CARD,
        reviewing.WORD_CARD,
        reviewing.EXTRACTION_CARD,
        reviewing.DOCUMENT_CARD,
    ):
        project = start_project(workspace, f"axe {card.kind}")
        show_card(workspace, project, card)
        page.goto(f"{url}/projects/{project.id}/review")
        press(page, "w", "e", "Escape", "n")
        faults += serious_faults(page)
    assert faults == []


def test_no_account_page_has_a_serious_fault_or_overflows_a_phone(page, new_config):
    config, password = new_config("sqlite", news=False), "a long enough password"
    with Workspace(config) as workspace:
        admin = add_account(workspace, "admin", "admin", password)
        add_token(workspace, admin, "nightly export")
    with serving(environment(config), options=["--no-worker"]) as server:
        page.goto(f"{server.url}/sign-in")
        faults = serious_faults(page)
        page.fill("#name", "admin")
        page.fill("#password", password)
        page.get_by_role("button", name="Sign in").click()
        expect(page.locator("h1")).not_to_have_text("Sign in")
        for address in ("account", "users", f"users/{admin.id}"):
            assert page.goto(f"{server.url}/{address}").ok
            faults += serious_faults(page)
            assert fits_a_phone(page), address
    assert faults == []
