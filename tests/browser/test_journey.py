import pytest
from playwright.sync_api import expect

from patternsmith.patterns.base import read_base
from support import news
from support.browsing import expect_card_after
from support.processes import environment, serving

pytestmark = pytest.mark.browser


def test_from_an_upload_to_a_base_and_on_after_a_restart(page, new_config, tmp_path):
    env = environment(new_config("sqlite", news=False))
    file = news.write_records(tmp_path / "news.jsonl", news.stories())
    with serving(env) as server:
        page.goto(server.url)
        page.get_by_role("link", name="New project").click()
        page.get_by_label("Name", exact=True).fill("Posts")
        page.get_by_label("Management succession").check()
        page.get_by_text("Method", exact=True).click()
        page.get_by_label("exdisco").check()
        page.get_by_role("button", name="Create project").click()
        expect(page.locator("#corpus-error")).to_contain_text("at least one file")
        page.get_by_label("Files", exact=True).set_input_files(file)
        held = []
        page.route("**/htmx.min.js", lambda route: held.append(route))
        page.get_by_role("button", name="Create project").click()

        # The preview follows a choice that is made before its scripts have come.
        expect(page.get_by_role("rowheader", name="story-0")).to_be_visible()
        page.get_by_label("Id column").select_option("none")
        held.pop().continue_()
        page.unroute("**/htmx.min.js")
        expect(page.get_by_role("rowheader", name="news.jsonl#1")).to_be_visible()
        page.get_by_role("button", name="Start import").click()

        first = expect_card_after(page, "0 decisions")
        page.evaluate("window.neverReloaded = true")
        expect(page.locator(".examples mark").first).to_be_visible()
        page.get_by_role("radio", name="leave job").check()
        page.get_by_role("radiogroup", name="Role of slot 1").get_by_label("post").check()
        page.get_by_role("button", name="Accept").click()
        second = expect_card_after(page, "1 decision")
        page.keyboard.press("r")
        assert expect_card_after(page, "2 decisions") not in (first, second)
        page.keyboard.press("u")
        assert expect_card_after(page, "1 decision") == second
        assert page.evaluate("window.neverReloaded")

    page.keyboard.press("r")
    expect(page.locator("#notice")).to_contain_text("The server is not answering")

    with serving(env, server.port):
        third = expect_card_after(page, "2 decisions")
        expect(page.locator("#notice")).to_be_empty()
        page.reload()
        assert expect_card_after(page, "2 decisions") == third
        page.get_by_role("link", name="Pattern base").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download pattern base").click()
        base = read_base(download.value.path().read_text(), "the download")
    [reviewed] = [approved for approved in base.patterns if approved.origin == "reviewed"]
    assert reviewed.mapping.predicate == "leave_job"
    assert next(iter(reviewed.mapping.roles.values())) == "post"
