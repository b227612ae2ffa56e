"""What all pages share: the menu, the players' colours and the cards."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.browser.checks import boxes, expect_accessible_in_both_themes
from tests.table import G


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_the_menu_fits_one_screen(phones, club, locale):
    phone = phones.at(club, club.play(), locale=locale, reduced_motion="reduce")
    phone.locator(".menu > summary").click()
    choices = phone.locator(".menu nav :is(a, button, summary):visible")
    expect(choices).to_have_count(8)
    for fold in phone.locator(".menu nav summary").all():
        fold.click()
        for item in choices.all():
            expect(item).to_be_in_viewport(ratio=1)
        fold.click()
    assert min(box["height"] for box in boxes(phone, ".menu a, .menu button")) >= 44


def test_the_keyboard_is_never_left_behind_the_open_menu(phones):
    phone = phones.new("/rules")
    menu, home = phone.get_by_label("Menu"), phone.get_by_role("link", name="Home")
    for leave in ("Escape", "Shift+Tab"):
        menu.press("Enter")
        expect(home).to_be_visible()
        phone.keyboard.press(leave)
        expect(home).to_be_hidden()


def test_each_players_colour_can_be_read(phones):
    phone = phones.new("/rules", reduced_motion="reduce")
    samples = phone.evaluate_handle(
        """() => [1, 2, 3, 4, 5, 6, 7, 8].map((number) => {
            const pairs = ["--deep", "--shallow", "--panel"].map((on) => ["var(--own-text)", on]);
            let sample;
            for (const [color, on] of [...pairs, ["#15202b", "--own"]]) {
                sample = document.querySelector("main").appendChild(document.createElement("p"));
                Object.assign(sample, { className: `colour-${number}`, textContent: "Ann" });
                Object.assign(sample.style, { color, background: `var(${on})` });
            }
            return getComputedStyle(sample);
        })"""
    )
    for theme in ("light", "dark"):
        phone.emulate_media(color_scheme=theme)
        assert len(set(samples.evaluate("all => all.map((it) => it.backgroundColor)"))) == 8
    expect_accessible_in_both_themes(phone)


def test_a_printed_sheet_keeps_its_suits(phones, club):
    game = club.play(G)
    phone = phones.new(f"/join/{club.key}", reduced_motion="reduce")
    phone.goto(f"/games/{game['id']}/sheet")

    def printed():
        """As a printer's usual settings give it, without backgrounds."""
        pages = pypdfium2.PdfDocument(phone.pdf(print_background=False))
        return [page.render().to_pil().tobytes() for page in pages]

    as_played = printed()
    assert printed() == as_played
    phone.eval_on_selector_all(".card.S", "all => all.map(it => it.classList.replace('S', 'C'))")
    assert printed() != as_played


def test_it_can_be_put_on_the_home_screen(phones):
    phone = phones.new()
    found = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["display"]) == ([], "kStandalone")
    assert len(found["manifest"]["icons"]) == 3
    for icon in found["manifest"]["icons"]:
        assert phone.goto(icon["url"]).headers["content-type"].startswith(icon["type"])


def test_a_keyed_element_keeps_the_focus_when_its_siblings_come_and_go(phones):
    script = """async () => {
        const icon = document.querySelector("[rel=icon]").href;
        const { h, patch } = await import(new URL("../js/lib/dom.js", icon));
        const main = document.querySelector("main");
        const draw = (keys) => patch(main, [...keys].map((key) => h("button", { key }, key)));
        draw("abc");
        main.children[1].focus();
        return ["bc", "xybc", "xbbz"].map((keys) => {
            draw(keys);
            return [main.textContent, document.activeElement.textContent];
        });
    }"""
    assert phones.new("/rules").evaluate(script) == [["bc", "b"], ["xybc", "b"], ["xbbz", "b"]]
