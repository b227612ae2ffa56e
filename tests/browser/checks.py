"""What every page must meet."""

import json

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# Axe's whole answer takes longer to hand over than to work out.
# Its preloading would copy each imported style sheet into the page, against the page's policy.
VIOLATIONS = """async (runOnly) =>
    (await axe.run({ runOnly, preload: false, resultTypes: ["violations"] })).violations"""
BROKEN_WORDS = """(controls) => [...document.querySelectorAll(controls)].flatMap((control) => {
    if (!control.checkVisibility()) return [];
    const texts = document.createTreeWalker(control, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) {
        if (texts.currentNode.parentElement.closest(".unseen")) continue;
        for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
})"""


def broken_words(page):
    """The words on buttons that run over two lines."""
    return page.evaluate(BROKEN_WORDS, "button, .button, nav a")


def expect_accessible(page, rules=WCAG_22_AA):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    violations = page.evaluate(VIOLATIONS, rules)
    assert not violations, f"{page.url}\n{AxeResults({'violations': violations}).generate_report()}"


def expect_accessible_in_both_themes(page):
    """Only colours differ between the themes, so the other rules run once."""
    page.emulate_media(color_scheme="light")
    expect_accessible(page, COLOUR_RULES)
    page.emulate_media(color_scheme="dark")
    expect_accessible(page)


def narrowest(page):
    """Takes the page to 320 px, then to 200% text as the browser's setting gives it, and back."""
    size, session = page.viewport_size, page.context.new_cdp_session(page)

    def set_text(pixels):
        session.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{pixels}px"

    page.set_viewport_size({"width": 320, "height": 568})
    yield "320 px"
    set_text(32)
    yield "320 px with 200% text"
    set_text(16)
    page.set_viewport_size(size)
    session.detach()


def expect_no_sideways_scroll(page):
    excess = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert excess <= 0, f"{page.url} is {excess} px too wide"


def expect_to_fit_320_px(page):
    for _ in narrowest(page):
        expect_no_sideways_scroll(page)


def boxes(page, selector):
    script = """(selector) => JSON.stringify(
        [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect()))"""
    return [box for box in json.loads(page.evaluate(script, selector)) if box["width"]]


def expect_on_screen(page, selector, what=""):
    size = page.viewport_size
    for box in boxes(page, selector):
        assert 0 <= box["top"] < box["bottom"] <= size["height"], what
        assert 0 <= box["left"] < box["right"] <= size["width"], what
