import re

import pytest
from playwright.sync_api import expect

from patternsmith.extraction.corrections.cards import event_card
from patternsmith.workflows.corrections.events import document_events
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.review.stepping import settle
from support.browsing import press, visit
from support.reviewing import show_card, start_project

pytestmark = pytest.mark.browser

WORDS_ON_SCREEN = """(within, words) => {
  const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(words));
  const range = document.createRange(), start = walker.currentNode.data.indexOf(words);
  range.setStart(walker.currentNode, start);
  range.setEnd(walker.currentNode, start + words.length);
  return range.getBoundingClientRect().toJSON();
}"""


class Project:
    def __init__(self, site, name):
        self.workspace, url = site
        self.row = settle(self.workspace, start_project(self.workspace, name).id)[0]
        self.here = f"{url}/projects/{self.row.id}"

    def events(self, position=0):
        [document] = self.workspace.documents(1, [position])
        latest = find_project(self.workspace, self.row.id)
        return list(document_events(self.workspace, latest, document).in_table.values())

    def table(self, position=0):
        events = self.events(position)
        return [(e.checked, *(f"{f.role} {f.text}" for f in e.fillers)) for e in events]


@pytest.fixture
def project(site, request):
    return Project(site, request.node.name[:90])


def drag_over(page, selector, words):
    box = page.locator(selector).evaluate(WORDS_ON_SCREEN, words)
    page.mouse.move(box["left"] + 1, box["top"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["right"] - 1, box["top"] + box["height"] / 2, steps=3)
    page.mouse.up()


def test_a_row_is_corrected_and_the_correction_undone_from_the_keyboard(page, project):
    before = project.table()
    visit(page, f"{project.here}/events")
    row = page.locator(f"#event-{project.events()[0].id}")
    row.locator(".opener a").focus()
    press(page, "Enter")
    expect(row.locator(".event-editor")).to_be_focused()
    press(page, "3", "f")
    page.keyboard.type("director")
    press(page, "Tab", "p", "o", "Escape", "a")
    expect(row.locator(".cells")).to_contain_text("corrected")
    assert project.table() == [
        ("corrected", "organization Delta Corp", "person Helen Clark", "post director")
    ]
    press(page, "u")
    expect(row.locator(".cells")).not_to_contain_text("corrected")
    assert project.table() == before
    press(page, "r")
    expect(row.get_by_role("button", name="Bring it back")).to_be_visible()
    assert project.table() == []
    following = page.locator(f"#{row.evaluate('row => row.nextElementSibling.id')}")
    press(page, "j")
    expect(following.locator(".event-editor[role]")).to_be_focused()
    expect(row).to_have_count(0)


def test_an_unsaved_correction_outlives_another_row_and_a_reload(page, project):
    visit(page, f"{project.here}/events")
    row = page.locator(".event-table > tbody").first
    row.locator(".opener a").click()
    row.get_by_label("Place").fill("Paris, Texas")
    press(page, "Escape", "1", "j")
    expect(page.locator(".event-editor[role]")).to_be_focused()
    page.reload()
    row.locator(".opener a").click()
    expect(row.get_by_label("Place")).to_have_value("Paris, Texas")
    expect(row.locator("[name=keep]").first).not_to_be_checked()
    expect(row.get_by_text("Confirm saves your changes")).to_be_visible()


def test_a_missed_event_is_added_by_selecting_words(page, project):
    visit(page, f"{project.here}/document?id=story-24")
    page.get_by_text("Add a missed leave job event").click()
    form = page.locator(".event-editor[open]")
    for row, (selected, role) in enumerate(
        [("vid Lew", "person"), ("Belmont Corp", "organization")]
    ):
        drag_over(page, "article", selected)
        expect(form.locator(f"[name=as-{row}]")).to_be_focused()
        form.locator(f"[name=as-{row}]").select_option(role)
    form.get_by_role("button", name="Add the event").click()
    expect(page.locator(".event-editor[open] .ruled")).to_contain_text("added")
    assert project.table(24) == [("added", "organization Belmont Corp", "person David Lewis")]
    expect(page.locator("article mark")).to_have_count(2)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("article mark")).to_have_count(0)


def test_an_event_card_is_answered_from_the_keyboard(page, project):
    [document], events = project.workspace.documents(1, [0]), project.events()
    show_card(project.workspace, project.row, event_card(document, events[0], events))
    page.goto(f"{project.here}/review")
    press(page, "1", "f")
    page.keyboard.type("Maria Lewis")
    press(page, "Tab", "p", "e", "Escape", "a")
    expect(page.locator("#review .standing b")).to_have_text("1 decision")
    assert project.table() == [
        ("corrected", "person Helen Clark", "person Maria Lewis", "post president")
    ]


def test_a_sample_is_judged_from_the_keyboard(page, project):
    visit(page, f"{project.here}/check")
    page.get_by_role("button", name="Draw a sample").click()
    for row, keys in [(1, "a"), (2, "a"), (3, "u"), (2, "r")]:
        expect(page.locator(".standing b")).to_contain_text(f"Row {row} of")
        page.wait_for_load_state()
        press(page, keys)
    expect(page.locator(".standing b")).to_contain_text("Row 3 of")
    page.get_by_text("See the estimate so far").click()
    expect(page.get_by_role("row", name="Rows with no wrong filler")).to_contain_text("1 of 2")


def test_incidents_are_joined_and_split_in_the_table(page, project):
    event = project.events()[0].id
    visit(page, f"{project.here}/events?rows=incidents&open={event}")
    rows = page.locator(".event-table > tbody")
    count = rows.count()
    page.get_by_text("Join it with another incident").click()
    page.get_by_label("Words of the other incident").fill("Fulton Anderson")
    page.get_by_role("button", name=re.compile("Join with .*Robert Anderson")).first.click()
    expect(rows).to_have_count(count - 1)
    page.get_by_text("Split this incident").click()
    page.get_by_role("checkbox", name="Robert Anderson").check()
    page.get_by_role("button", name="Split them off").click()
    expect(rows).to_have_count(count)
