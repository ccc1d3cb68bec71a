import pytest
from playwright.sync_api import expect

from patternsmith.patterns.pattern import Mapping
from support import reviewing
from support.browsing import press

pytestmark = pytest.mark.browser


def test_a_pattern_is_mapped_narrowed_and_noted_from_the_keyboard(page, review):
    decisions = review(reviewing.PATTERN_CARD)
    press(page, "p", "2", "2", "Shift+Digit2", "m", "m", "Space", "?", "r", "Escape", "n")
    page.keyboard.type("a rare trust 12")
    press(page, "Escape", "Control+a", "a")
    [decision] = decisions()
    roles = {"subj": "organization", "obj": "person"}
    assert decision.mapping == Mapping(predicate="leave_job", roles=roles)
    assert decision.pattern.slots == {"subj": "C-Org", "obj": "C-Person"}
    assert decision.new_class.members == ["hire", "recruit"]
    assert decision.note == "a rare trust 12"


def test_words_from_the_keyboard(page, review):
    decisions = review(reviewing.WORD_CARD)
    press(page, "t", "2", "a")
    [decision] = decisions()
    assert (decision.admitted, decision.refused) == (["treasurer", "governor"], ["harbour"])


def test_extractions_from_the_keyboard(page, review):
    decisions = review(reviewing.EXTRACTION_CARD)
    press(page, "w")
    expect(page.get_by_text("a person's name").first).to_be_visible()
    press(page, "2", "a")
    assert [judgement.right for judgement in decisions()[0].judgements] == [True, False]


def test_a_document_from_the_keyboard(page, review):
    decisions = review(reviewing.DOCUMENT_CARD)
    press(page, "d")
    expect(page.locator("#whole-text h2")).to_have_text("Document story-8")
    press(page, "a", "d", "r")
    assert decisions()[0].labels == {"story-8": False}


def test_markup_and_emoji_stay_text_and_the_card_fits_the_window(page, review):
    review(reviewing.PATTERN_CARD.model_copy(update={"examples": [reviewing.HOSTILE] * 10}))
    sentence = page.locator(".sentence").first
    expect(sentence).to_have_text(reviewing.HOSTILE.text)
    expect(sentence.locator("mark")).to_have_text(["Norvex & Sons", "Ana 🎉 Ruiz"])
    expect(page.get_by_role("button", name="Accept")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") == 768


def test_a_held_key_or_a_double_click_answers_one_card(page, review):
    decisions = review(reviewing.PATTERN_CARD)
    page.keyboard.down("t")
    decisions()
    page.keyboard.down("t")
    page.get_by_role("button", name="Accept").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator("#notice")).to_contain_text("double click")
    assert [decision.verdict for decision in decisions()] == ["topic-only"]


def test_an_undo_straight_after_an_answer_takes_that_answer_back(page, review):
    review(reviewing.WORD_CARD)
    press(page, "a", "u")
    expect(page.locator("[name=card]")).not_to_have_value("1")
    expect(page.locator("#review:has(#card) .standing b")).to_have_text("0 decisions")
    expect(page.locator("h1")).to_contain_text("Which of these words")


def test_the_second_of_two_tabs_is_told_and_can_overrule(page, review):
    decisions = review(reviewing.PATTERN_CARD)
    other = page.context.new_page()
    other.goto(page.url)
    press(page, "s")
    decisions()
    press(other, "a")
    expect(other.locator("#notice")).to_contain_text("already answered")
    expect(other.locator("h1")).to_have_text(page.locator("h1").inner_text())
    assert [decision.kind for decision in decisions()] == ["skip"]
    with other.expect_navigation():
        press(other, "v")
    _, overruling = decisions()
    assert (overruling.kind, overruling.change.verdict) == ("revision", "accept")


def test_further_roles_and_the_kind_from_the_keyboard(page, review):
    decisions = review(reviewing.PATTERN_CARD)
    expect(page.locator(".further label:visible")).to_have_count(0)
    press(page, "c", "f", "Space")
    page.locator("[name='also:leave_job:obj'][value=person]").focus()
    press(page, "Space", "f")
    expect(page.locator(".further label:visible")).to_have_count(2)
    press(page, "a")
    assert decisions()[0].mapping == Mapping(
        predicate="start_job",
        roles={"subj": ["organization", "person"]},
        also={"leave_job": {"obj": "person"}},
        kind="detail",
    )


def test_a_suggestion_with_further_roles_is_accepted_whole(page, review):
    suggestion = Mapping(
        predicate="leave_job",
        roles={"obj": ["post", "person", "organization"]},
        only={"obj": ["C-Post", "C-Person"]},
        also={"start_job": {"subj": "person", "obj": "post"}},
        kind="detail",
    )
    decisions = review(reviewing.PATTERN_CARD.model_copy(update={"suggestion": suggestion}))
    expect(page.locator(".further label:visible")).to_have_count(4)
    press(page, "a")
    assert decisions()[0].mapping == suggestion


def test_a_word_typed_beside_a_narrowed_slot_takes_its_place(page, review):
    decisions = review(reviewing.PATTERN_CARD)
    press(page, "Shift+Digit2", "e")
    page.locator("#must-2").fill("directors")
    expect(page.get_by_label("Narrow slot 2")).to_have_value("")
    press(page, "Escape", "a")
    assert decisions()[0].pattern.slots["obj"] == "director"
