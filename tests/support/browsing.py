"""Short cuts in a real browser."""

from playwright.sync_api import expect


def press(page, *keys):
    # After a link is followed, the page shows before its scripts listen for keys.
    page.wait_for_load_state("domcontentloaded")
    for key in keys:
        page.keyboard.press(key)


def expect_card_after(page, decisions):
    expect(page.locator("#review:has(#card) .standing b")).to_have_text(decisions)
    return page.locator("h1").inner_text()


def visit(page, address):
    """Open a page, and wait for the parts that it fetches."""
    page.goto(address)
    expect(page.locator("[data-waiting], .htmx-request")).to_have_count(0)
