"""Nothing that was typed or saved is lost, and no gesture acts twice."""

import pytest
from playwright.sync_api import expect

from patternsmith.workflows.projects.editing import label_document
from patternsmith.workflows.projects.lifecycle import find_project, state_of
from patternsmith.workflows.review.stepping import settle
from support.browsing import expect_card_after, press, visit
from support.reviewing import decide, start_project

pytestmark = pytest.mark.browser

SEED = "verb C-Resign(subj=C-Person)"


class Bench:
    def __init__(self, workspace, url, name):
        self.workspace, self.project = workspace, start_project(workspace, name)
        self.here = f"{url}/projects/{self.project.id}"
        settle(workspace, self.project.id)

    @property
    def state(self):
        return state_of(self.workspace, find_project(self.workspace, self.project.id))

    def decide(self, *verdicts):
        cards = [decide(self.workspace, self.project, verdict, "ben") for verdict in verdicts]
        settle(self.workspace, self.project.id)
        return cards

    def two_windows(self, page, address):
        other = page.context.new_page()
        for window in (page, other):
            visit(window, f"{self.here}/{address}")
        return other


@pytest.fixture
def bench(site, request):
    return Bench(*site, request.node.name[:100])


def write_note(page, note):
    press(page, "n")
    page.keyboard.type(note)
    press(page, "Escape")


def save(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button).click()


def second_click(page, button):
    """The second half of a double click, which lands after the page has changed."""
    button.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator(".htmx-request")).to_have_count(0)


def test_a_card_outlives_a_reload_and_an_action_elsewhere(page, bench):
    page.goto(f"{bench.here}/review")
    press(page, "c", "e", "Control+a")
    page.keyboard.type("flooded")
    press(page, "Escape")
    write_note(page, "mine")
    page.reload()
    expect(page.locator("h1")).to_contain_text("floods")
    label_document(bench.workspace, bench.project.id, "story-1", False, "ben")
    press(page, "u", "1", "a")
    expect_card_after(page, "1 decision")
    accepted = list(bench.state.approved.values())[-1]
    assert (accepted.pattern.verb, accepted.accepted.note) == ("flood", "mine")
    assert (accepted.mapping.kind, bench.state.labels) == ("detail", {"story-1": False})


def test_undo_and_redo_keep_what_was_typed_on_both_cards(page, bench):
    page.goto(f"{bench.here}/review")
    write_note(page, "first")
    press(page, "t")
    expect_card_after(page, "1 decision")
    write_note(page, "second")
    press(page, "u")
    expect_card_after(page, "0 decisions")
    other = page.context.new_page()
    other.goto(page.url)
    for window in (page, other):
        expect(window.get_by_label("Note")).to_have_value("first")
    press(page, "y")
    expect_card_after(page, "1 decision")
    expect(page.get_by_label("Note")).to_have_value("second")
    expect(page.get_by_role("button", name="Redo")).to_have_count(0)


def test_quick_presses_undo_one_action_each_and_a_stale_one_none(page, bench):
    bench.decide("reject", "reject", "reject")
    page.goto(f"{bench.here}/review")
    press(page, "u", "u")
    expect_card_after(page, "1 decision")
    expect(page.locator("#notice")).to_be_empty()
    write_note(page, "stays")
    label_document(bench.workspace, bench.project.id, "story-1", False, "ben")
    press(page, "u")
    expect(page.locator("#notice")).to_contain_text("Nothing was undone")
    expect(page.locator(".last")).to_contain_text("ben labelled document story-1")
    expect(page.get_by_label("Note")).to_have_value("stays")
    assert bench.state.step == 1


def test_runners_up_survive_a_failed_save_and_are_undone_by_name(page, bench):
    page.goto(f"{bench.here}/review")
    write_note(page, "stays")
    press(page, "o")
    expect(page.locator(".runners")).to_be_focused()
    press(page, "Enter")
    expect(page.locator("#runners-up")).to_contain_text("Mark at least one")
    expect(page.locator("#note")).to_have_value("stays")
    label_document(bench.workspace, bench.project.id, "story-1", False, "ben")
    press(page, "r", "r", "Enter")
    expect_card_after(page, "2 decisions")
    expect(page.locator(".last")).to_contain_text("decided 2 patterns: rejected")


def test_a_double_click_acts_once_on_every_kind_of_button(page, bench):
    bench.decide("reject", "reject", "reject", "reject")
    for address, name in (("history", "Undo"), ("history", "Take back"), ("review", "Undo")):
        visit(page, f"{bench.here}/{address}")
        before = find_project(bench.workspace, bench.project.id).revision
        second_click(page, page.get_by_role("button", name=name).first)
        assert find_project(bench.workspace, bench.project.id).revision == before
    visit(page, f"{bench.here}/history")
    with page.expect_navigation():
        page.get_by_role("button", name="Undo").dblclick(delay=150)
    assert bench.state.step == 3
    visit(page, f"{bench.here}/document?id=story-1")
    relevant = page.get_by_role("button", name="Relevant", exact=True)
    relevant.click()
    expect(relevant).to_have_attribute("aria-pressed", "true")
    second_click(page, relevant)
    assert bench.state.labels == {"story-1": True}


def test_the_event_form_merges_and_warns_before_it_replaces(page, bench):
    other = bench.two_windows(page, "scenario/event?name=start_job")
    first, second = list(bench.state.predicates["start_job"])[:2]
    other.get_by_label("Usual fillers of role 1").fill("Place")
    other.get_by_label("Question for role 2").fill("Who got the job?")
    save(other, "Save")
    page.get_by_label("Require role 1").check()
    page.get_by_label("Question for role 2").fill("Who was hired?")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#notice")).to_contain_text("asks “Who got the job?”")
    assert bench.state.questions["start_job"][second] == "Who got the job?"
    save(page, "Save")
    assert bench.state.questions["start_job"][second] == "Who was hired?"
    assert bench.state.predicates["start_job"][first] == ["C-Place"]
    assert first in bench.state.required["start_job"]


def test_the_pattern_editor_and_settings_keep_another_window_s_save(page, bench):
    other = bench.two_windows(page, f"editor?key={SEED}")
    other.get_by_label("Only adds detail").check()
    save(other, "Save the seed")
    page.get_by_label("Note").fill("checked")
    save(page, "Save the seed")
    seed = bench.state.approved[SEED]
    assert (seed.mapping.kind, seed.accepted.note) == ("detail", "checked")

    other = bench.two_windows(page, "settings")
    other.get_by_label("Random seed").fill("7")
    save(other, "Save the settings")
    page.get_by_label("Patterns for each role").fill("9")
    save(page, "Save the settings")
    assert (bench.state.settings.random_seed, bench.state.settings.patterns_per_role) == (7, 9)


def test_the_change_page_warns_has_no_skip_and_is_taken_back_alone(page, bench):
    [card] = bench.decide("accept")
    other = bench.two_windows(page, "history/3")
    with other.expect_navigation():
        press(other, "t")
    expect(page.get_by_role("button", name="Skip")).to_have_count(0)
    press(page, "s", "r")
    expect(page.locator("#notice")).to_contain_text("changed entry 3, and kept as topic-only")
    assert bench.state.approved[card.pattern.key].use == "topic-only"
    with page.expect_navigation():
        press(page, "r")
    assert card.pattern.key in bench.state.rejected
    save(page, "Take back")
    assert bench.state.approved[card.pattern.key].use == "topic-only"


def test_a_card_cannot_be_edited_into_a_seed(page, bench):
    before = bench.state.approved[SEED]
    page.goto(f"{bench.here}/review")
    press(page, "e")
    page.locator("#trigger").fill("Resign")
    for field in page.locator("[name^='must:']").all():
        field.fill("Person" if field.get_attribute("name") == "must:subj" else "")
    expect(page.locator("h1")).to_contain_text("resigns")
    press(page, "Escape", "a")
    expect(page.locator("#notice")).to_contain_text("has this pattern already, as a seed")
    assert (bench.state.approved[SEED], bench.state.step) == (before, 0)


def test_a_class_of_verbs_and_a_name_reopen_as_they_were_typed(page, bench):
    for name, kind, words in (("In/out", "verb", "expelled"), ("Big", "noun", "United States")):
        visit(page, f"{bench.here}/scenario/class")
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_label("Words").fill(words)
        page.get_by_label("They are").select_option(kind)
        save(page, "Save")
    page.get_by_role("link", name="In/out").click()
    page.get_by_label("Words").fill("expel, deported")
    save(page, "Save")
    visit(page, f"{bench.here}/editor")
    page.get_by_label("Words that state it").fill("In/out")
    save(page, "Save the pattern")
    assert "verb C-In/out(obj=*)" in bench.state.approved
    assert bench.state.classes["C-In/out"] == ["expel", "deport"]
    assert bench.state.classes["C-Big"] == ["united states"]


def test_filters_survive_an_action_and_a_long_link_breaks_no_row(page, bench):
    bench.decide("topic-only")
    visit(page, f"{bench.here}/base?origin=reviewed&sort=fewest")
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Note").fill("https://example.org/" + "a" * 900)
    save(page, "Save the pattern")
    page.get_by_label("Tick all").check()
    save(page, "Disable")
    save(page, "Undo")
    assert page.url.endswith("/base?origin=reviewed&sort=fewest")
    visit(page, f"{bench.here}/history?q=example.org")
    take_back = page.get_by_role("button", name="Take back")
    expect(take_back).to_be_in_viewport(ratio=1)
    save(page, "Take back")
    expect(page.get_by_label("Search")).to_have_value("example.org")
