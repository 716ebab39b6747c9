"""The page in a real browser: editing, reading a source, and what leaves the page."""

import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import (
    column,
    copied,
    downloaded,
    edge,
    flush,
    hand_over,
    in_firefox_too,
    paste,
    press,
    settle,
    type_in,
)
from playwright.sync_api import expect

import analyzer
from documents import workbook
from pastes import BONUS, lines, pair_plus
from serving import pair_plus_edge, serving


@in_firefox_too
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
    page.get_by_label("Dealer card seen").select_option(label="Whether it is a queen or better")
    page.get_by_label("Cards seen", exact=True).select_option("2")
    edge(page, "ante_play").to_have_text("-9.5580%")


@in_firefox_too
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


@in_firefox_too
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


@in_firefox_too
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


@in_firefox_too
def test_a_refusal_leaves_no_figure_standing_and_can_be_completed(visit):
    page = visit()
    paste(page, pair_plus("Pair 1", "Pair (JJ+) 1"))
    expect(page.locator("#paste-lines .marked")).to_have_text("Pair (JJ+) 1 to 1")
    expect(page.locator("#problem")).to_contain_text("not read")
    expect(page.locator("#summary")).to_have_attribute("inert", "")
    expect(flush(page)).to_be_disabled()  # it still holds the game from before
    press(page, "Complete it in the form")
    expect(page.get_by_label("Pair Plus, row 1: line")).to_have_value("Pair (JJ+)")
    expect(page.get_by_label("Pair Plus, row 1: pay")).to_have_value("1 to 1")
    expect(page.get_by_label("Pair Plus, row 1: condition")).to_be_focused()
    expect(page.locator("#summary")).to_have_attribute("inert", "")
    page.keyboard.type("pair and paired >= J")
    edge(page).to_have_text("30.7330%")  # 7.2760%, and 9 ranks of 288 pairs each no longer get 2
    expect(page.locator("#bets")).to_contain_text("Pair (JJ+)")
    expect(page.locator("#findings")).not_to_contain_text("has no line for pair")
    expect(page.locator("#findings")).to_contain_text("Still open")


def test_unread_text_is_quoted_until_a_person_accepts_it(visit):
    page = visit()
    paste(page, f"{pair_plus()} / House edge: 7.28% / Red cards count for nothing.")
    expect(page.locator("#findings .quoted")).to_contain_text("Red cards count for nothing.")
    press(page, "Accept the rules")
    expect(page.locator("#findings .verdict")).to_contain_text("Confirmed")
    page.reload()
    expect(page.locator("#findings .verdict")).to_contain_text("unread text was accepted")


@in_firefox_too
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
    hand_over(page, {"a.csv": table})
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


@in_firefox_too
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
    page.locator("#entry").select_option("hole-card")
    # As published: against a queen play Q-9-2 or better, and against a king K-9-2.
    for hand, seen, advice in (("Q-6-4", "Qs", "fold"), ("Ks 9h 3d", "K", "play")):
        page.get_by_label("Your cards").fill(hand)
        page.get_by_label("Dealer's card").fill(seen)
        expect(page.locator("#hand h4")).to_have_text(re.compile(f"seeing {seen}: {advice}$"))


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
    page.evaluate("() => { navigator.clipboard.write = undefined }")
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


def test_a_link_that_was_cut_short_shows_no_figures(visit):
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
    page.get_by_label("A row for each").select_option("category")
    hand_over(page, {"a.txt": lines(f"{pair_plus()} / Red cards pay nothing."), "b.txt": "Hello"})
    page.evaluate("document.querySelectorAll('#desk details').forEach(fold => fold.open = true)")
    for part in ("#hand table", "#costs table", "#comparison table", "#odds table", "#files table"):
        expect(page.locator(f"{part}:visible").first).to_be_visible()
    expect(page.locator('body.busy, [data-state="waiting"]')).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    audit = Axe().run(page)
    assert audit.violations_count == 0, audit.generate_report()


def test_a_new_line_is_asked_for_its_condition_and_the_reference_is_a_click_away(visit):
    page = visit()
    press(page, "Add a line to Pair Plus")
    type_in(page, "jacks or better\t2\t")
    condition = page.get_by_label("Pair Plus, row 1: condition")
    expect(condition).to_have_accessible_description(re.compile("say when it holds"))
    page.keyboard.type("pair and paired >= J")
    edge(page).to_have_text("-2.8959%")  # 512 of 22,100, less 1 more for each of 4 * 288 pairs
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="How to write a condition").first.click()
    expect(opened.value.get_by_role("heading", name="Conditions")).to_be_in_viewport()


def test_rows_stand_in_the_order_in_which_they_are_tried(visit):
    page = visit()
    for keys in ("High card\tpush", "Mini royal\t100", "All red\t2\tcount(red) == 3"):
        press(page, "Add a line to Pair Plus")
        type_in(page, keys)
        settle(page)
    rows = page.locator('[data-kind="pair_plus"] .value')
    assert rows.evaluate_all("all => all.map(one => one.value)") == ["2", "100", "40", "30", "6", "4", "1", "push"]  # fmt: skip


def test_findings_and_errors_use_the_words_of_the_form(visit):
    page = visit()
    paste(
        page, f"{pair_plus()} / House edge: 2.32% / Ante Bonus / {BONUS} / Ties go to the player."
    )
    findings = page.locator("#findings")
    expect(findings).to_contain_text("Pair Plus house edge is stated as 2.32%")
    expect(findings).to_contain_text("applied, as “Player wins” under “Ties”")
    page.get_by_text("Figures to check").click()
    press(page, "Add a figure")
    type_in(page, "pair plus hit rate\t25.61%")
    expect(findings).to_contain_text("1 of 2 checks held")
    page.get_by_label("Cards seen", exact=True).select_option("2")
    expect(page.locator("#problem")).to_contain_text("“Cards seen” is set, but nothing is seen")
    assert not re.search(r"[a-z]_[a-z]|--[a-z]|rules\.[a-z]", page.locator("#top").inner_text())


def test_a_phone_shows_the_verdict_the_errors_and_every_edge_where_they_are_wanted(visit):
    page = visit(width=360)
    paste(page, f"{pair_plus()} / House edge: 2.32%")
    expect(page.locator("#source-verdict")).to_contain_text("Failed")
    expect(page.locator("#source-verdict")).to_be_in_viewport(ratio=1)

    page.get_by_label("Game file", exact=True).check()
    text = page.get_by_label("Game file, in TOML")
    text.fill('[progressive]\nflush = "jackpot"')
    page.evaluate("document.getElementById('editor').scrollIntoView()")
    expect(page.locator("#problem")).to_contain_text("there is no meter")
    expect(page.locator("#problem")).to_be_in_viewport()

    text.fill("".join(f"[bets.a_long_side_bet_{n}]\npair = {n}\n" for n in range(1, 6)))
    expect(page.locator("#glance b")).to_have_count(5)
    page.locator("footer").scroll_into_view_if_needed()
    expect(page.locator("#glance b").last).to_be_in_viewport(ratio=1)
    page.evaluate("document.body.classList.add('busy')")
    page.wait_for_timeout(700)
    expect(page.locator("#glance")).to_have_css("opacity", "1")


def test_a_hole_card_game_of_the_catalog_is_no_failure_until_it_is_ones_own(visit):
    page = visit()
    page.locator("#entry").select_option("hole-card")
    verdict = expect(page.locator("#findings .verdict"))
    verdict.to_have_text(re.compile("^This game favours the player.*2 of 2 checks held"))
    page.get_by_label("Ante Bonus: Straight flush").fill("6")
    verdict.to_contain_text("Failed: a bet favours the player")


def test_the_odds_of_every_hand(visit, cli):
    page = visit()
    for by, rows in (("category", 6), ("ranks", 741), ("suits", 1755)):
        page.get_by_label("A row for each").select_option(by)
        column(page, "odds").to_have_count(rows)
    page.get_by_label("A row for each").select_option("category")
    column(page, "odds", 2).to_have_text(["48", "52", "720", "1,096", "3,744", "16,440"])
    assert copied(page, "Copy as Markdown: The player's hands") in cli("odds --by category --format markdown").stdout  # fmt: skip
