import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

LONG_NAME = "Zoë " * 30 + ".txt"


@pytest.fixture
def folder(tmp_path):
    """More files than one form may send, and than a browser lists at once."""
    files = {f"z/{number}.txt": "Rain fell." for number in range(1100)}
    files |= {"a.csv": "date,text\n03/04/2020,Ana quit.\n", f"may/{LONG_NAME}": "Ben came."}
    for name, text in (files | {".git/HEAD": "main"}).items():
        (tmp_path / "wire" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "wire" / name).write_text(text, encoding="utf-8")
    return tmp_path / "wire"


def drop(page, folder):
    """As the operating system does it, since a script cannot make a folder's entry."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 300, "data": data})


def choose(page, folder):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a folder").click()
    chooser.value.set_files(folder)


@pytest.mark.parametrize("give", [drop, choose])
def test_a_folder_is_previewed_whole_and_can_be_taken_back(page, site, folder, give):
    _, url = site
    page.goto(f"{url}/projects/new")
    page.get_by_label("Name", exact=True).fill("From a folder")
    give(page, folder)
    expect(page.get_by_text("1,102 files are ready")).to_be_visible()
    page.get_by_role("button", name="Create project").click()

    expect(page.get_by_role("rowheader", name="may/Zoë Zoë")).to_be_visible()
    expect(page.get_by_role("button", name="Start import")).to_be_disabled()
    page.get_by_label("Order of dates").select_option("dmy")
    expect(page.locator("time")).to_have_text("3 April 2020")
    expect(page.get_by_role("button", name="Start import")).to_be_enabled()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("link", name="New project").first).to_be_visible()
    expect(page.get_by_text("From a folder")).to_have_count(0)
