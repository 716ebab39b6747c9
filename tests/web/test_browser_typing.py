"""In a real browser, nothing that was typed is lost, and nothing happens twice."""

from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from browsing import (
    copied,
    edge,
    flush,
    hand_over,
    in_firefox_too,
    paste,
    press,
    settle,
    type_in,
)
from playwright.sync_api import Error, expect

from pastes import lines, pair_plus
from serving import pair_plus_edge, serving

PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


@in_firefox_too
@pytest.mark.parametrize(("event", "to"), [("drop", "footer"), ("paste", "#paste")])
def test_a_picture_is_refused_in_view_and_leaves_the_table(visit, event, to):
    page = visit()
    paste(page, pair_plus())
    edge(page).to_have_text(pair_plus_edge(flush=3))
    page.locator("footer").scroll_into_view_if_needed()
    hand_over(page, {"card.png": PICTURE}, event, to)
    expect(page.locator("#file-news")).to_contain_text("card.png was not read")
    expect(page.locator("#file-news")).to_be_in_viewport()
    expect(page.get_by_label("Your table")).to_have_value(lines(pair_plus()))
    expect(page.locator("#problem")).to_be_hidden()


def test_a_refused_text_is_shown_only_when_asked_for_and_back_brings_the_table_back(visit):
    page = visit()
    paste(page, pair_plus())
    edge(page).to_have_text(pair_plus_edge(flush=3))
    hand_over(page, {"card.txt": lines(pair_plus("Pair 1", "Pair (JJ+) 1"))})
    press(page, "Show it in place of my table")
    expect(page.locator("#paste-lines .marked")).to_have_text("Pair (JJ+) 1 to 1")
    page.go_back()
    expect(page.get_by_label("Your table")).to_have_value(lines(pair_plus()))


@in_firefox_too
@pytest.mark.parametrize("where", ["form", "source"])
def test_what_is_typed_while_the_server_is_stopped_outlasts_a_reload(visit, where):
    with serving() as first:
        page = visit(first.url)
        edge(page).to_have_text("2.3167%")
    flush(page).fill("3") if where == "form" else paste(page, pair_plus())
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    with suppress(Error):  # the browser shows its own page, until the server is back
        page.reload()
    with serving(port=urlsplit(first.url).port):
        page.reload()
        edge(page).to_have_text(pair_plus_edge(flush=3))
        expect(flush(page)).to_have_value("3")


def test_nothing_is_copied_later_that_could_not_be_copied_when_it_was_asked_for(visit):
    page = visit()
    edge(page).to_have_text("2.3167%")
    page.route("**/*", lambda route: route.abort())
    page.evaluate("navigator.clipboard.writeText('mine')")
    for button in ("Copy citation: Pair Plus", "Copy link"):
        page.evaluate("document.getElementById('toast').textContent = ''")
        page.get_by_role("button", name=button).click()
        expect(page.locator("#toast")).to_contain_text("does not answer, so nothing was done")
        flush(page).fill("3")
    page.unroute("**/*")
    edge(page).to_have_text(pair_plus_edge(flush=3))
    assert page.evaluate("navigator.clipboard.readText()") == "mine"


@pytest.mark.parametrize("button", ["Copy link", "Copy citation", "Copy as HTML"])
def test_the_clipboard_is_written_during_the_click_as_safari_demands(visit, button):
    page = visit()
    edge(page).to_have_text("2.3167%")
    page.evaluate("""() => {
        const write = navigator.clipboard.write.bind(navigator.clipboard);
        navigator.clipboard.write = (items) => (window.during = window.event?.type, write(items));
    }""")
    assert copied(page, button)
    assert page.evaluate("during") == "click"


def test_a_double_click_removes_one_bet_or_one_row(visit):
    page = visit()
    page.locator("#entry").select_option("ultimate")
    edge(page, "ante_play").to_have_text("3.8807%")
    for name, things in (("Remove: ", ".pair.own"), ("Remove Your wager 1", ".paytable")):
        before = page.locator(things).count()
        page.get_by_role("button", name=name).first.hover()
        for count in (1, 2):  # the form is drawn anew between the two
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            settle(page)
        expect(page.locator(things)).to_have_count(before - 1)


@in_firefox_too
def test_keys_that_come_before_the_new_row_go_into_it(visit):
    page = visit()
    edge(page).to_have_text("2.3167%")
    page.evaluate("""() => {
        const [real, reply] = [fetch, new Promise((resolve) => (window.release = resolve))];
        fetch = (...asked) => reply.then(() => real(...asked));
    }""")
    page.get_by_role("button", name="Add a line to Pair Plus").click()
    for key in (*"Three acex", "Backspace", "s", "Tab", "1", "0"):
        page.keyboard.press(key)
    page.evaluate("release()")
    expect(page.get_by_label("Pair Plus, row 1: pay")).to_be_focused()
    page.keyboard.type("0")
    expect(page.get_by_label("Pair Plus, row 1: line")).to_have_value("Three aces")
    expect(page.get_by_label("Pair Plus, row 1: pay")).to_have_value("100")


@in_firefox_too
def test_back_passes_over_values_and_rows_that_were_half_typed(visit):
    page = visit()
    top = page.get_by_label("Pair Plus: Straight flush")
    top.select_text()
    for digit, pay in (("1", 1), ("0", 10), ("0", 100)):
        page.keyboard.type(digit)
        edge(page).to_have_text(pair_plus_edge(straight_flush=pay))
        page.wait_for_timeout(800 if pay == 1 else 0)
    press(page, "Add a line to Pair Plus")
    for keys in ("Aces\t", "50\t", "count(A) == 3"):
        type_in(page, keys)
        settle(page)
    expect(page.locator("#bets")).to_contain_text("Aces")
    for pay in (100, 40):
        page.evaluate("history.back()")
        expect(page.locator(".pair.own")).to_have_count(0)
        edge(page).to_have_text(pair_plus_edge(straight_flush=pay))


def test_a_screenshot_that_is_pasted_over_a_selected_table_leaves_it(visit):
    page = visit()
    paste(page, pair_plus())
    page.evaluate("""async () => {
        const canvas = new OffscreenCanvas(9, 9);
        canvas.getContext("2d");
        await navigator.clipboard.write([new ClipboardItem({ "image/png": canvas.convertToBlob() })]);
    }""")
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("#file-news")).to_contain_text("was not read")
    expect(page.get_by_label("Your table")).to_have_value(lines(pair_plus()))


def test_a_row_that_is_added_while_the_server_is_stopped_outlasts_a_reload(visit):
    with serving() as first:
        page = visit(first.url)
        edge(page).to_have_text("2.3167%")
    page.get_by_role("button", name="Add a line to Pair Plus").click()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    type_in(page, "Jacks up\t2\tpair and paired >= J")
    with suppress(Error):
        page.reload()
    with serving(port=urlsplit(first.url).port):
        page.reload()
        edge(page).to_have_text("-2.8959%")  # 512 of 22,100, less 1 more for each of 4 * 288 pairs
