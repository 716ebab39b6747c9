"""In a real browser: games side by side, several files, and the user's limits and list."""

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
)
from playwright.sync_api import expect

from pastes import PAIR_PLUS, lines, pair_plus
from serving import pair_plus_edge

RICHER = PAIR_PLUS.replace("Flush 3", "Flush 4")
MEANER = PAIR_PLUS.replace("Straight 6", "Straight 5")
ROOMS = f"Pair Plus / Aria / {PAIR_PLUS} /  / High limit / {RICHER} /  / Rio / {MEANER}"


def side_by_side(page, sample=ROOMS):
    paste(page, sample)
    press(page, "Set them all side by side")


@in_firefox_too
def test_kept_tables_are_a_row_each_and_can_be_sorted(visit):
    page = visit()
    side_by_side(page)
    page.locator("#entry").select_option("ultimate")  # the game in the form is no row
    names = column(page, "comparison")
    names.to_have_text(["Aria", "High limit", "Rio"])
    for order in ("High limit,Aria,Rio", "Rio,Aria,High limit", "Aria,High limit,Rio"):
        press(page, "Sort by House edge")
        names.to_have_text(order.split(","))
        page.wait_for_timeout(600)  # or the next would be a double click
    press(page, "Remove Pair Plus Rio")
    names.to_have_text(["Aria", "High limit"])


def test_the_rows_follow_a_correction_of_their_source_and_of_no_other(visit):
    page = visit()
    side_by_side(page)
    press(page, "Add from the catalog")
    area = page.get_by_label("Your table")
    area.evaluate("area => { const at = area.value.indexOf('40'); area.setSelectionRange(at, at + 2); area.focus() }")  # fmt: skip
    page.keyboard.type("35")
    pays = expect(page.locator("#comparison table:visible", has_text="Aria").first.locator("td:nth-child(2)"))  # fmt: skip
    pays.to_have_text(["35", "40", "40"])
    area.select_text()
    page.keyboard.insert_text(lines(pair_plus("Flush 3", "Flush 2")))
    edge(page).to_have_text(pair_plus_edge(flush=2))
    expect(page.locator("#kept .link")).to_contain_text(["Aria", "High limit", "Rio", ""])


def test_games_of_one_name_say_how_they_differ_and_the_newest_keeps_the_name(visit):
    page = visit()
    for pay in ("4", "3", "2"):
        flush(page).fill(pay)
        edge(page).to_have_text(pair_plus_edge(flush=int(pay)))
        press(page, "Keep this game")
    for table, pay in ((PAIR_PLUS, 3), (RICHER, 4)):
        hand_over(page, {"Aria.txt": lines(table)})
        edge(page).to_have_text(pair_plus_edge(flush=pay))
        press(page, "Keep this game")
    expect(page.locator("#kept .link")).to_have_text(
        ["standard", "standard (Pair Plus 40-30-6-3-1)", "standard (Pair Plus 40-30-6-2-1)", "Aria (Pair Plus 40-30-6-3-1)", "Aria"]
    )  # fmt: skip


def test_a_copy_has_its_sentences_and_the_report_covers_the_comparison(visit):
    page = visit()
    side_by_side(page, f"{ROOMS} / Red cards count for nothing.")
    column(page, "comparison").to_have_count(3)
    page.locator("#comparison [data-copy]").nth(2).evaluate("button => button.ariaLabel = 'Worth'")
    worth = copied(page, "Worth")
    for said in ("1 unread passage", "Pair Plus", "lowers the house edge by:", "4.9593%"):
        assert said in worth
    assert "Pays are to 1" not in worth
    name, report = downloaded(page, "Report, as Markdown")
    assert name == "side-by-side-report.md"
    edges = (pair_plus_edge(flush=3), pair_plus_edge(), pair_plus_edge(flush=3, straight=5))
    assert all(figure in report for figure in edges)


def test_what_a_change_is_worth_in_a_year(visit):
    page = visit()
    side_by_side(page, f"Pair Plus / Now / {RICHER} /  / Next / {PAIR_PLUS}")
    page.get_by_text("What a change is worth in a year").click()
    page.get_by_label("Rounds an hour").fill("40")
    expect(page.locator("#house-win-error")).to_contain_text("Give a “Stake on each bet”")
    page.get_by_label("Stake on each bet").fill("5")
    page.locator("#worth").get_by_label("Players").fill("3")
    # 1,096 flushes of 22,100, at 5 each, for 3 players, 40 times in each of 8,760 hours
    expect(page.locator("#house-win")).to_contain_text("win 260,659.55 more in 8,760 hours")


@in_firefox_too
def test_several_files_get_a_row_each_and_are_held_to_the_limits_and_the_list(visit):
    page = visit()
    cards = {
        "good.txt": lines(f"Pair Plus / {RICHER} / House edge: 2.32%"),
        "plain.txt": lines(pair_plus()),
        "vague.txt": lines(f"Pair Plus / {RICHER} / Red cards count for nothing."),
        "photo.png": b"\x89PNG\r\n\x1a\n" + bytes(99),
    }
    hand_over(page, cards)
    column(page, "files").to_have_text(list(cards))
    verdicts = column(page, "files", 2)
    verdicts.to_have_text(["confirmed", "nothing compared", "open", "unreadable"])

    press(page, "your limits and approved games")
    page.get_by_label("Greatest house edge").fill("Pair Plus = 8%")
    verdicts.to_have_text(["confirmed", "confirmed", "open", "unreadable"])
    listed = {"name": "approved.txt", "mimeType": "text/plain", "buffer": lines(RICHER).encode()}
    page.locator("#approved-file").set_input_files(listed)
    verdicts.to_have_text(["confirmed", "failed", "open", "unreadable"])
    expect(page.locator("#files")).to_contain_text("40-30-6-3-1 is not among the approved tables")
    press(page, "Accept the rules of all these files")
    verdicts.to_have_text(["confirmed", "failed", "confirmed", "unreadable"])

    press(page, "plain.txt")
    expect(page.get_by_label("plain.txt")).to_have_value(cards["plain.txt"])
    expect(page.locator("#findings .verdict")).to_contain_text("a table is not approved")
    other = visit(page.url)
    column(other, "files", 2).to_have_text(["confirmed", "failed", "confirmed", "unreadable"])
    expect(other.get_by_label("Greatest house edge")).to_be_visible()


def test_a_limit_that_cannot_be_read_gives_no_verdict(visit):
    page = visit()
    page.get_by_text("Your limits and approved games", exact=True).click()
    verdict = expect(page.locator("#findings .verdict"))
    for limit, said in (("3%", "Failed: a house edge is above"), ("Prime=4%", "were not checked"), ("4%", "Confirmed: 6 of 6")):  # fmt: skip
        page.get_by_label("Greatest house edge").fill(limit)
        verdict.to_contain_text(said)
        edge(page).to_have_text("2.3167%")
