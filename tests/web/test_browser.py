"""The page in a real browser, found on the PATH or named by THREECARD_BROWSER."""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

import analyzer
from documents import workbook
from pastes import BONUS, lines, pair_plus
from serving import pair_plus_edge, serving

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge")
ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
BROWSER = os.environ.get("THREECARD_BROWSER") or next(
    filter(None, map(shutil.which, (*NAMES, ON_A_MAC))), None
)
PATIENCE = 60_000  # milliseconds; other tests share the machine
pytestmark = pytest.mark.skipif(
    not BROWSER, reason="no Chromium or Chrome was found: install one, or set THREECARD_BROWSER"
)


@pytest.fixture(scope="module")
def server():
    with serving() as server:
        yield server
    assert "Traceback" not in server.said


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture
def visit(browser, server):
    """Each visit is a new person. None may meet an error of the script, or ask another host."""
    contexts, faults, hosts = [], [], set()

    def visit(url=server.url, width=1280, **options):
        permissions = ["clipboard-read", "clipboard-write"]
        size = {"width": width, "height": 900}
        contexts.append(browser.new_context(viewport=size, permissions=permissions, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert (faults, hosts - {None}) == ([], {"127.0.0.1"})


def edge(page, bet="pair_plus"):
    return expect(page.locator(f'#summary:not([data-state="waiting"]) [data-edge="{bet}"]'))


def flush(page):
    return page.get_by_label("Pair Plus: Flush", exact=True)


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    expect(page.locator("body.busy")).to_have_count(0)


def paste(page, sample):
    press(page, "Paste a table")
    page.get_by_label("Your table").fill(lines(sample))


def copied(page, name):
    page.evaluate("navigator.clipboard.writeText('')")
    press(page, name)
    expect(page.locator("#toast")).to_contain_text(re.compile("opied"))
    for _ in range(PATIENCE // 100):
        if text := page.evaluate("navigator.clipboard.readText()"):
            return text
        page.wait_for_timeout(100)
    raise AssertionError(f"{name} copied nothing")


def downloaded(page, name):
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        press(page, name)
    return download.value.suggested_filename, Path(download.value.path()).read_text("utf-8")


def test_the_figures_follow_the_form_and_the_file_and_back_undoes(visit):
    page = visit()
    edge(page, "ante_play").to_have_text("3.3730%")
    flush(page).fill("3")
    edge(page).to_have_text(pair_plus_edge(flush=3))
    expect(page.get_by_role("row", name="Flush 3 to 1 1,096")).to_be_visible()
    page.get_by_text("House rules").click()
    page.get_by_label("Ties").select_option(label="Player wins")
    edge(page, "ante_play").to_have_text(re.compile(r"^3\.24"))  # as published
    expect(page.locator("#play")).to_contain_text("play Q-6-3 or better")

    page.get_by_label("Game file", exact=True).check()
    text = page.get_by_label("Game file, in TOML")
    text.fill(text.input_value().replace("straight = 6", "straight = 5"))
    edge(page).to_have_text(pair_plus_edge(flush=3, straight=5))
    page.get_by_label("Form", exact=True).check()
    expect(page.get_by_label("Pair Plus: Straight", exact=True)).to_have_value("5")

    for pays, ante in (({"flush": 3}, "3.24"), ({"flush": 3}, "3.37"), ({}, "3.37")):
        page.go_back()
        edge(page).to_have_text(pair_plus_edge(**pays))
        edge(page, "ante_play").to_have_text(re.compile(f"^{ante}"))
    expect(flush(page)).to_have_value("4")


def test_a_joker_and_two_cards_seen_from_the_form(visit):
    page = visit()
    page.get_by_text("House rules").click()
    page.get_by_label("Jokers in each deck").select_option("1")
    edge(page, "ante_play").to_have_text("-2.2308%")  # these are from a separate brute force
    page.get_by_label("Jokers in each deck").select_option("0")
    page.get_by_label("Dealer card seen").fill("QKA")
    page.get_by_label("Cards seen", exact=True).select_option("2")
    edge(page, "ante_play").to_have_text("-9.5580%")


def test_an_error_stands_beside_its_field_and_nothing_is_lost(visit):
    page = visit()
    flush(page).fill("four")
    page.get_by_label("Pair Plus: Pair").fill("2")
    for _ in range(2):
        expect(flush(page)).to_have_accessible_description(re.compile('"four" is not a pay'))
        expect(flush(page)).to_have_attribute("aria-invalid", "true")
        expect(page.locator("#summary")).to_have_attribute("inert", "")
        page.wait_for_selector("body:not(.busy)")
        page.reload()
    flush(page).fill("3")
    edge(page).to_have_text(pair_plus_edge(flush=3, pair=2))
    expect(page.locator("#problem")).to_be_hidden()


def test_a_bet_of_ones_own_is_made_with_the_keyboard_alone(visit):
    page = visit()

    def tab_to(control, key="Tab"):
        for _ in range(80):
            if control.evaluate("control => control === document.activeElement"):
                return
            page.keyboard.press(key)
        raise AssertionError(f"the keyboard does not reach {control}")

    def write(first, *others):
        page.keyboard.type(first)
        for text in others:
            page.keyboard.press("Tab")
            page.keyboard.type(text)

    def enter(then):
        page.keyboard.press("Enter")
        expect(then).to_be_focused()

    tab_to(page.get_by_text("Your own lines"))
    page.keyboard.press("Enter")
    tab_to(page.get_by_role("button", name="Define a line"))
    enter(page.get_by_label("Your lines, row 1: name"))
    write("suited hand", "suited")
    tab_to(page.get_by_label("Bet to add"), "Shift+Tab")
    for key in ("End", "ArrowUp", "Tab"):
        page.keyboard.press(key)
    enter(page.locator(".naming input"))
    write("lucky", "suited hand", "15")
    edge(page, "lucky").to_have_text("17.1765%")  # 1 - 16 * 1,144 / 22,100


def test_a_doubt_points_at_its_line_and_goes_with_the_link(visit):
    page = visit()
    paste(page, pair_plus("Straight 6", "Stragiht 6"))
    edge(page).to_have_text(pair_plus_edge(flush=3))
    expect(page.locator("#paste-lines .marked")).to_have_text("Stragiht 6 to 1")
    other = visit(copied(page, "Copy link"))
    edge(other).to_have_text(pair_plus_edge(flush=3))
    expect(other.locator("#findings")).to_contain_text('"Stragiht" was read as "straight"')

    press(page, "Line 4")
    page.keyboard.type("Straight 5 to 1")  # over the line, which is selected
    edge(page).to_have_text(pair_plus_edge(flush=3, straight=5))
    expect(page.locator("#understood")).to_contain_text("Read surely.")


def test_a_refusal_leaves_no_figure_standing_and_can_be_completed(visit):
    page = visit()
    paste(page, pair_plus("Pair 1", "Pair (JJ+) 1"))
    expect(page.locator("#paste-lines .marked")).to_have_text("Pair (JJ+) 1 to 1")
    expect(page.locator("#problem")).to_contain_text("not read")
    expect(page.locator("#summary")).to_have_attribute("inert", "")
    expect(flush(page)).to_be_disabled()  # it still holds the game from before
    press(page, "Complete it in the form")
    page.get_by_label("Pair Plus: Pair").fill("1")
    edge(page).to_have_text(pair_plus_edge(flush=3))
    expect(page.locator("#findings")).to_contain_text("Still open")


def test_unread_text_is_quoted_until_a_person_accepts_it(visit):
    page = visit()
    paste(page, f"{pair_plus()} / House edge: 7.28% / Red cards count for nothing.")
    expect(page.locator("#findings .quoted")).to_contain_text("Red cards count for nothing.")
    press(page, "Accept the rules")
    expect(page.locator("#findings .verdict")).to_contain_text("Confirmed")
    page.reload()
    expect(page.locator("#findings .verdict")).to_contain_text("unread text was accepted")


def test_files_are_opened_or_dropped_and_alternatives_stand_side_by_side(visit):
    page = visit()
    book = {"name": "bonus.xlsx", "mimeType": "application/zip", "buffer": workbook(4, 3, 1)}
    page.locator("#file").set_input_files(book)
    edge(page, "ante_play").to_have_text(re.compile(r"^3\.8[23]"))  # published as 3.83%
    page.locator("#entry").select_option("standard")
    edge(page, "ante_play").to_have_text("3.3730%")
    page.go_back()
    expect(page.locator("#rows")).to_contain_text("Trips | 3")

    table = "Pair Plus,A,B\nStraight flush,40,40\nTrips,30,25\nStraight,6,6\nFlush,3,4\nPair,1,1\n"
    dropped = page.evaluate_handle(
        "text => { const held = new DataTransfer(); held.items.add(new File([text], 'a.csv')); return held }",
        table,
    )
    page.dispatch_event("footer", "drop", {"dataTransfer": dropped})
    first, second = pair_plus_edge(flush=3), pair_plus_edge(three_of_a_kind=25)
    edge(page).to_have_text(first)
    expect(page.get_by_label("a.csv")).to_have_value(table)
    page.get_by_role("radio", name="40-25-6-4-1").check()
    edge(page).to_have_text(second)

    press(page, "Set them all side by side")
    page.get_by_label("Catalog game to add").select_option("standard")
    press(page, "Add from the catalog")
    rows = page.locator("#comparison table").first.locator("tbody tr")
    expect(rows).to_contain_text([first, second, pair_plus_edge()])
    press(page, "Remove standard")
    expect(rows).to_have_count(2)


def test_one_hand_with_a_card_seen(visit):
    page = visit()
    page.get_by_label("Your cards").fill("Qs 6h 3d")
    expect(page.locator("#hand h4")).to_have_text(re.compile(": fold$"))
    page.get_by_label("Your cards").fill("Qs Qs 4d")
    expect(page.get_by_label("Your cards")).to_have_accessible_description(re.compile("Qs"))
    expect(page.locator("#hand")).to_be_empty()
    page.get_by_label("Your cards").fill("Qs Qh 4d")
    page.locator("#entry").select_option("ultimate")
    edge(page, "ante_play").to_have_text("3.8807%")
    page.get_by_label("Dealer's card").fill("2c")
    expect(page.locator("#hand h4")).to_have_text(re.compile("seeing 2c: raise 3$"))


def test_folds_fill_when_opened_and_follow_the_game(visit):
    page = visit()
    page.get_by_text("what simpler play costs").click()
    expect(page.get_by_role("row", name="Best play 3.3730%")).to_be_visible()
    page.get_by_label("Ante Bonus: Straight flush").fill("4")
    page.get_by_label("Ante Bonus: Three of a kind").fill("3")
    expect(page.get_by_role("row", name=re.compile(r"Best play 3\.8[23]"))).to_be_visible()


def test_tables_citations_and_files_are_those_of_the_command_line(visit, cli):
    page = visit()
    flush(page).fill("3")
    edge(page).to_have_text(pair_plus_edge(flush=3))
    game = "standard --set pair_plus.flush=3"
    for format in ("Markdown", "HTML"):
        table = copied(page, f"Copy as {format}: Return of Pair Plus")
        assert "3 to 1" in table
        assert table in cli(f"analyze {game} --format {format}").stdout
    page.get_by_label("Figure of Pair Plus to cite").select_option("pair_plus.rtp")
    citation = cli(f"cite {game} --figure pair_plus.rtp").stdout.strip()
    assert copied(page, "Copy citation: Pair Plus") == citation

    name, text = downloaded(page, "Game file")
    assert name == "standard-modified.toml"
    assert analyzer.load(text) == analyzer.load(settings={"pair_plus.flush": 3})
    name, text = downloaded(page, "Report, as a web page")
    assert name == "standard-modified-report.html"
    assert pair_plus_edge(flush=3) in text
    assert "Everything agrees." in text


def test_a_copy_works_where_the_browser_gives_no_clipboard(visit):
    page = visit()
    page.evaluate("() => { navigator.clipboard.writeText = undefined }")
    press(page, "Copy link")
    expect(page.locator("#toast")).to_contain_text("copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url


@pytest.mark.parametrize("path", ["edit", "answer"])
def test_a_late_reply_never_overwrites_a_newer_one(visit, path):
    page, held = visit(), []
    # As if the reply were already on its way, so that it cannot be called off.
    page.evaluate("() => { const real = fetch; fetch = (url, how) => real(url, { ...how, signal: null }) }")  # fmt: skip
    page.route(f"**/{path}", lambda route: held.append(route), times=1)
    flush(page).fill("3")
    while not held:
        page.wait_for_timeout(20)
    flush(page).fill("2")
    edge(page).to_have_text(pair_plus_edge(flush=2))
    address = page.url
    with page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    page.wait_for_timeout(300)
    assert page.locator('[data-edge="pair_plus"]').inner_text() == pair_plus_edge(flush=2)
    assert page.url == address


def test_nothing_stale_is_copied_or_edited_while_a_reply_is_awaited(visit):
    page, held = visit(), []
    page.route(re.compile("/(answer|read)$"), lambda route: held.append(route))
    flush(page).fill("3")
    expect(page.locator('#bets[data-state="waiting"]')).to_be_visible()
    press(page, "Copy as Markdown: Return of Pair Plus")
    expect(page.locator("#toast")).to_contain_text("not up to date")
    paste(page, pair_plus())
    expect(flush(page)).to_be_disabled()
    page.get_by_role("button", name="Clear").click()
    expect(flush(page)).to_be_enabled()


def test_back_undoes_one_step_even_before_its_reply(visit):
    page = visit()
    flush(page).fill("3")
    edge(page).to_have_text(pair_plus_edge(flush=3))
    page.route("**/edit", lambda route: None, times=1)
    with page.expect_request("**/edit"):
        page.get_by_label("Pair Plus: Pair").fill("2")
    page.go_back()
    expect(page.get_by_label("Pair Plus: Pair")).to_have_value("1")
    expect(page.get_by_label("Pair Plus: Pair")).to_be_focused()
    edge(page).to_have_text(pair_plus_edge(flush=3))


def test_the_page_says_that_the_server_is_gone_and_goes_on_when_it_is_back(visit):
    with serving() as first:
        page = visit(first.url)
        edge(page).to_have_text("2.3167%")
    flush(page).fill("3")
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    with serving("france", port=urlsplit(first.url).port):
        edge(page).to_have_text(pair_plus_edge(flush=3))
        expect(page.get_by_role("alert")).to_be_hidden()
        page.reload()
        edge(page).to_have_text(pair_plus_edge(flush=3))


def test_a_link_that_was_cut_short_shows_no_figures(visit, server):
    page = visit(visit().wait_for_selector("body.ready").evaluate("location.href")[:-9])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    expect(page.locator("#summary")).to_be_hidden()


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (320, "dark")])
def test_it_fits_and_passes_an_accessibility_audit(visit, width, scheme):
    page = visit(width=width, color_scheme=scheme, bypass_csp=True)
    page.locator("#entry").select_option("ultimate")
    press(page, "Keep this game")
    paste(page, f"{pair_plus('Straight 6', 'Stragiht 6')} / Ante Bonus / {BONUS}")
    edge(page).to_have_text(pair_plus_edge(flush=3))
    press(page, "Add a line to Pair Plus")
    page.get_by_label("Your cards").fill("Qs 6h 4d")
    page.evaluate("document.querySelectorAll('#desk details').forEach(fold => fold.open = true)")
    for part in ("#hand table", "#costs table", "#comparison table"):
        expect(page.locator(part).first).to_be_visible()
    expect(page.locator('body.busy, [data-state="waiting"]')).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    audit = Axe().run(page)
    assert audit.violations_count == 0, audit.generate_report()
