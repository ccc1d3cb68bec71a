import pytest
from benchmarks.support.corpora import store_corpus
from playwright.sync_api import expect

from patternsmith.language.parsing import parse_texts
from patternsmith.patterns.base import read_base
from patternsmith.patterns.documents import Document, Source
from patternsmith.workflows.projects.lifecycle import find_project, state_of
from support.browsing import expect_card_after, press, visit
from support.reviewing import start_project

pytestmark = pytest.mark.browser


def create(page, url, name, base=None):
    page.goto(f"{url}/projects/new?corpus=1")
    page.get_by_label("Name", exact=True).fill(name)
    if base:
        page.get_by_label("Scenario or pattern base", exact=True).set_input_files(base)
    page.get_by_role("button", name="Create project").click()


def download_base(page, path):
    page.get_by_role("link", name="Export", exact=True).click()
    with page.expect_download() as download:
        page.locator("button[value=base]").click()
    download.value.save_as(path)
    return read_base(path.read_text("utf-8"), path.name)


def test_a_scenario_from_nothing_to_export_and_back(page, site, tmp_path):
    _, url = site
    create(page, url, "Hires")
    page.get_by_label("Type an example").fill("Acme Corp hirred Ana Ruiz as treasurer.")
    press(page, "Enter")
    page.locator("#draft li", has_text="hires").get_by_role("button").first.click()
    expect(page.locator("#draft")).to_contain_text("8 matches in 8 documents")
    page.get_by_label("Role of part 1").fill("firm")
    page.get_by_label("Role of part 2").fill("person")
    page.locator(".word", has_text="treasurer").click()
    page.keyboard.type("post")
    expect(page.locator("#draft mark[data-label=post]").first).to_have_text("director")
    page.get_by_label("Event", exact=True).fill("")
    page.get_by_role("button", name="Save the seed").click()
    expect(page.locator("#predicate-error")).to_contain_text("Give the event a name")
    expect(page.get_by_label("Role of part 3")).to_have_value("post")
    page.get_by_label("Event", exact=True).fill("hiring")
    page.get_by_role("button", name="Save the seed").click()

    page.get_by_role("link", name="Review cards").click()
    expect_card_after(page, "0 decisions")
    press(page, "a")
    expect_card_after(page, "1 decision")

    page.get_by_role("link", name="Documents").click()
    page.get_by_label("Search").fill("appointed")
    page.get_by_role("button", name="Search").click()
    page.wait_for_url("**q=appointed**")
    page.locator(".rows a").first.click()
    page.locator(".reading label", has_text="appointed").click()
    page.get_by_role("button", name="Make a pattern").click()
    page.get_by_label("Role of part 2").fill("person")
    page.get_by_role("button", name="Save the pattern").click()
    expect(page.locator("tbody tr").first).to_contain_text("appoints")

    base = download_base(page, tmp_path / "hires.json")
    assert list(base.predicates["hiring"]) == ["firm", "person", "post"]
    assert {"seed", "written"} <= {approved.origin for approved in base.patterns}
    create(page, url, "Hires again", tmp_path / "hires.json")
    again = download_base(page, tmp_path / "again.json")
    assert (again.patterns, again.classes, again.weights) == (
        base.patterns,
        base.classes,
        base.weights,
    )


def test_a_review_by_keyboard_alone(page, site):
    workspace, url = site
    project = start_project(workspace, "keys")
    page.goto(f"{url}/projects/{project.id}/review")
    expect_card_after(page, "0 decisions")
    press(page, "j", "j", "d")
    expect(page.locator("#whole-text .chosen")).to_have_text(
        page.locator(".current .sentence").inner_text()
    )
    press(page, "Escape", "e", "Control+a")
    page.keyboard.type("flooded")
    for _slot in range(2):
        press(page, "Tab", "Control+a", "Delete")
    press(page, "Enter")
    expect(page.locator("h1")).to_contain_text("floods")
    expect(page.locator(".examples li")).to_have_count(10)
    press(page, "x")
    expect(page.locator(".examples li")).to_have_count(30)
    press(page, "t")
    expect_card_after(page, "1 decision")
    press(page, "u")
    expect_card_after(page, "0 decisions")

    press(page, "o")
    expect(page.locator(".runners")).to_be_focused()
    with page.expect_navigation():
        press(page, "3")
    expect(page.get_by_text("This is runner-up 3")).to_be_visible()
    press(page, "n")
    page.keyboard.type("not sure")
    press(page, "Escape", "s")
    expect_card_after(page, "1 decision")
    press(page, "o")
    expect(page.locator(".runners")).to_be_focused()
    press(page, "r", "j", "a", "Enter")
    expect_card_after(page, "3 decisions")
    state = state_of(workspace, find_project(workspace, project.id))
    assert state.history == [(None, False), ("pattern", False), ("pattern", True)]


def test_markup_and_emoji_are_marked_at_the_right_characters(page, site):
    workspace, url = site
    text = (
        "👩‍👩‍👧 <script>alert(1)</script> 🎉 was the headline. <img src=x onerror=alert(2)>\n\n"
        "Norvex Corp appointed Ana Ruiz as president. 𝒪𝒦 🎉 &amp; so on.\n\nJohn Miller resigned."
    )
    # An import would take the markup out.
    [parse], source = parse_texts([text]), Source("<script>alert(3)</script>")
    store_corpus(workspace, "odd", [Document("<i>/🎉?", text, source, parse)])
    project = start_project(workspace, "odd", corpus="odd")
    fillers = ["Norvex Corp", "Ana Ruiz", "president", "John Miller"]
    visit(page, f"{url}/projects/{project.id}/events")
    page.locator(".opener a").first.click()
    expect(page.locator(".passage mark")).to_have_text(fillers[:3])
    page.locator(".origin a").last.click()
    expect(page.locator("article mark")).to_have_text(fillers)
    expect(page.locator("h1")).to_have_text("<script>alert(3)</script>")
    assert page.locator("article").text_content() == text
    expect(page.locator("article label:has(:checked)")).to_have_text("John Miller resigned.")
