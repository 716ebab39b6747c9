"""What the page makes of a game on its way through the form, the game file and a link."""

import base64
import html
import json
import random
import re
import zlib
from dataclasses import asdict
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pytest

import analyzer
import inventions
from analyzer.errors import advice_as
from analyzer.game.keys import KEYS
from analyzer.game.paytable import Pay
from analyzer.web import checks, jobs, manual, side_by_side, sources, views
from analyzer.web.form import Fieldset, Pair, ParsedForm, form_of
from analyzer.web.state import State, WrittenGame, error_in
from analyzer.web.toml_lines import line_of
from analyzer.web.words import figure_words, figures_of, on_the_page
from documents import pdf, run, word_file, workbook
from effort import seeds
from pastes import BONUS, lines, pair_plus
from serving import edges_in, pair_plus_edge

MARKUP = '<img src=x onerror="alert(1)">{{7*7}}'


@pytest.fixture(autouse=True)
def _worded_for_the_page():
    with advice_as(on_the_page, has_terminal=False):
        yield


def state_of(entry="standard"):
    return State(written=WrittenGame.of_entry(entry))


def edit(state, *changes):
    edited = json.loads(
        jobs.edit(json.dumps({"address": state.address(), "changes": changes})).body
    )
    return State.at(edited["address"]), edited["editors"]


def typed(form, **button):
    return {"do": "form", "form": [asdict(part) for part in form], **button}


def part_of(form, kind):
    return next(part for part in form if part.kind == kind)


def read(sample, **asked):
    return sources.read(sources.Asked(text=lines(sample), **asked), None)


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def saved(job, state, **rest):
    return job(json.dumps({"address": state.address(), **rest})).body


def test_every_catalog_game_comes_through_the_form_whole():
    for name, game in analyzer.catalog().items():
        state, _ = edit(state_of(name), typed(form_of(state_of(name).written.typed())))
        assert state.game() == game


def test_every_catalog_file_can_be_dropped_with_its_comments():
    for name, game in analyzer.catalog().items():
        text = analyzer.catalog_text(name)
        state = State.at(sources.read(sources.Asked(file=f"{name}.toml"), text.encode()).game)
        assert state.game() == game
        assert state.written.text.startswith(text.partition("\n")[0])


@pytest.mark.parametrize("seed", seeds(20))
def test_an_invented_game_comes_through_the_form_whole(seed):
    game = inventions.load(inventions.game(random.Random(seed)))
    for section in game.sections:  # the form asks for the pays of a table that has none
        if not game.paytables[section.name] and section.staked:
            game = game.with_pays(section.name, {section.usual[0]: Pay(Fraction(1))})
    state, editors = edit(State(written=WrittenGame.of(game)), typed(form_of(game)))
    assert editors["errors"] == {}
    assert state.written.typed() == game._replace(notes=())


def test_a_catalog_game_keeps_its_source_and_figures_only_while_it_is_unchanged():
    state = state_of()
    for pay, name, claims in (("3", "standard (modified)", 0), ("4", "standard", 4)):
        form = form_of(state.written.typed())
        part_of(form, "pair_plus").pairs[3] = Pair("flush", pay)
        state, _ = edit(state, typed(form))
        game = state.game()
        assert (game.name, len(game.claims), bool(game.source)) == (name, claims, bool(claims))


def test_each_error_stands_at_its_field_and_all_that_was_typed_is_kept():
    form = form_of(analyzer.load())
    part_of(form, "ante_bonus").stake = "-5"
    part_of(form, "pair_plus").pairs[:0] = [Pair("Big", "2"), Pair("flush", "9"), Pair("", "3")]
    part_of(form, "lines").pairs += [Pair("big", "pared > J"), Pair("pair", "always")]
    part_of(form, "raises").pairs += [Pair("2", "dealer.pair")]
    state, editors = edit(state_of(), typed(form))
    wanted = {
        "field-1-stake": "is negative", "field-2-2": "Fill in both boxes", "field-2-6": "given twice",
        "field-4-0": "Did you mean paired?", "field-4-1": "has a meaning already", "field-5-0": "reads the dealer's cards",
    }  # fmt: skip
    assert editors["errors"].keys() == wanted.keys()
    assert all(wanted[field] in message for field, message in editors["errors"].items())
    assert (state.form, editors["locked"]) == (form, "file")
    assert 'value="pared &gt; J"' in edit(state, {"do": "show"})[1]["form"]
    with pytest.raises(analyzer.InputError, match="the form has an error"):
        saved(jobs.game_file, state)


@pytest.mark.parametrize(
    ("text", "line"),
    [("[pair_plus]\npair = 1\n\nflsh = 4\nstraight = 6\n", 4), ("[pair_plus]\npair = 1\nflush = four\n", 3), ('[lines]\nc = "pair"\nb = "c and"\n[bets.x]\nb = 1', 3),
     ('# a\n[rules]\nremoved = [\n "As", # b\n]\n\n[pair plus]\n# c\nStraight Flush = "x"', 9), ("[pair_plus]\npair = 1\n[rulse]\nties = 1", 3),
     ('source = """a\nb"""\n[bets.a]\npair = 1\n[table]\nplayers = 2\n[bets.b]\npair = "x"', 8), ('name = "a"\npair_plus = { pair = "x" }', 2),
     ("[pair_plus]\npair = 1\n[claims]\npair_plus.rtp = '9%'\npair_plus.rpt = '9%'", 5)],
)  # fmt: skip
def test_an_error_in_the_game_file_has_its_line(text, line):
    state, editors = edit(state_of(), {"do": "file", "text": text})
    assert (editors["file_error"]["line"], editors["locked"]) == (line, "form")
    assert state.written.text == text
    assert sources.read(sources.Asked(file="a.toml"), text.encode()).marks == [line]


def test_what_a_game_lacks_is_asked_for_at_its_field():
    _, editors = edit(state_of(), {"do": "file", "text": '[progressive]\nflush = "jackpot"'})
    stake, meter = editors["errors"].items()
    assert stake[0] == "field-1-stake"
    assert meter[0] == "field-5-1"
    assert "Add the “Jackpot meter”. For its average, give its seed and contribution." in meter[1]


def test_the_pages_game_has_the_average_of_its_meter():
    """Trips come once in 425 deals, so the meter gains 425 contributions between two wins."""
    text = '[progressive]\nthree_of_a_kind = "jackpot"\n[stakes]\nprogressive = 1\n[table]\nseed = 100\ncontribution = "20%"'
    state, _ = edit(state_of(), {"do": "file", "text": text})
    assert state.game().average_jackpot == 100 + 425 // 5


def test_the_form_is_locked_while_it_would_drop_a_setting():
    text = "[pair_plus]\npair = 1\n[stakes]\nante = 5"
    _, editors = edit(state_of(), {"do": "file", "text": text})
    assert editors["locked"] == "form"
    assert "named by the stake of Ante and Play" in editors["file_error"]["message"]


@pytest.mark.parametrize("kind", ["bets.", "wagers.", "progressive", "six_card_bonus"])
def test_a_new_table_asks_for_its_pays_in_the_form(kind):
    _, editors = edit(state_of(), typed(form_of(analyzer.load()), button="add_table", kind=kind))
    assert (list(editors["errors"]), editors["locked"]) == (["field-3-0"], "file")


def test_a_button_of_no_row_is_refused():
    with pytest.raises(analyzer.InputError, match="no such row"):
        edit(state_of(), typed(form_of(analyzer.load()), button="remove_row", part=1, place=9))


def test_the_form_keeps_the_comments_of_the_game_file():
    text = '# Ours\nname = "a # b"\n[pair_plus]\n# agreed in May\n"Straight Flush" = 40 # was 50\npair = 1 # gone\n'
    state, _ = edit(state_of(), {"do": "file", "text": text})
    form = form_of(state.written.typed())
    part_of(form, "pair_plus").pairs = [Pair("straight_flush", "45")]
    assert saved(jobs.game_file, edit(state, typed(form))[0]).decode() == (
        '# Ours\nname = "a # b"\n\n[pair_plus]\n# agreed in May\nstraight_flush = 45  # was 50\n# gone\n'
    )


def test_no_comment_is_lost_wherever_it_stands():
    text = """# 1
[pair plus] # 2
pair = 1 # 3
[rules]
removed = [ # 4
  "As", # 5
] # 6
# 7
[claims]
pair_plus.rtp = "9%" # 8
[[open]] # 9
code = "unread_text" # 10
text = "# no comment"
# 11"""
    written = WrittenGame(text=text)
    anew = written.rewritten(written.typed()).text
    assert sorted(map(int, re.findall(r"# (\d+)", anew))) == list(range(1, 12))
    assert WrittenGame(text=anew).typed() == written.typed()


def test_removing_the_ante_takes_its_wagers_and_raises():
    state = State(written=WrittenGame.of(analyzer.load("ultimate", pays="prime:4-3")))
    state, _ = edit(state, typed(form_of(state.written.typed()), button="remove_table", part=1))
    assert (list(state.game().paytables), state.game().raises) == (["prime"], {})


SOURCES = [
    pair_plus("Straight 6", "Stragiht 6"),
    f"{pair_plus()} / The house edge is 2.32%.",
    f"{pair_plus()} / Der Hausvorteil beträgt 7,28 %.",
    f"Ante Bonus / {BONUS} / The dealer qualifies with king high. / Players lose 11.5% here.",
]


@pytest.mark.parametrize("sample", SOURCES)
def test_a_link_is_validated_as_its_source_is(sample, write):
    found = read(sample, file="card.txt")
    state = State.at(found.game)
    state, _ = edit(state, typed(form_of(state.written.typed())))
    theirs, ours = (
        analyzer.validate(write("card.txt", lines(sample))),
        analyzer.validate(state.game()),
    )
    assert (ours.findings, ours.checked) == (theirs.findings, theirs.checked)
    assert ours.findings or ours.checked
    assert "--" not in words(views.answer(state)["findings"])


def pressed(state, button):
    findings = views.answer(state)["findings"]
    (change,) = re.findall(rf"data-change='([^']*)'>{button}<", findings)
    return edit(state, json.loads(change))[0]


def test_a_stated_rule_is_applied_and_can_be_put_back():
    """With ties to the player, the published edge is 3.24%."""
    state = State.at(read(f"Ante Bonus / {BONUS} / Ties go to the player.").game)
    assert edges_in(views.answer(state)["summary"])["ante_play"].startswith("3.24")
    assert "the player wins a tie (line 5)" in views.answer(state)["findings"]
    state, _ = edit(state, {"do": "file", "text": state.written.text.replace("player", "push")})
    assert not analyzer.validate(state.game()).confirmed
    assert analyzer.validate(pressed(state, "Apply this rule").game()).confirmed


def test_unread_text_stays_open_in_a_link_and_a_download_until_it_is_accepted():
    def downloaded(state):
        body = saved(jobs.game_file, state)
        return State.at(read(body.decode(), file="saved.toml").game)

    found = read(f"{pair_plus()} / House edge: 7.28% / Red cards count for nothing.")
    assert found.marks == [8]
    linked = State.at(found.game)
    reopened, _ = edit(file := downloaded(linked), typed(form_of(file.written.typed())))
    for state in (linked, reopened):
        assert "<q>Red cards count for nothing.</q>" in views.answer(state)["findings"]
        assert not analyzer.validate(state.game()).confirmed
        accepted = State.at(pressed(state, "Accept the rules").address())
        assert 'verdict good">Confirmed: 1 of 1 check held; unread text was accepted' in views.answer(accepted)["findings"]  # fmt: skip
        assert analyzer.validate(downloaded(accepted).game()).confirmed


def test_the_verdict_is_not_green_when_nothing_was_compared():
    findings = views.answer(State.at(read(pair_plus()).game))["findings"]
    assert 'verdict neutral">Nothing was compared' in findings


def test_a_part_of_a_refused_source_is_never_confirmed_unless_the_source_is_left():
    found = read(pair_plus("Pair 1", "Pair (JJ+) 1"))
    assert (found.game, found.marks) == ("", [6])
    (change,) = re.findall(r"data-change='([^']*)'", found.understood)
    state, editors = edit(state_of(), json.loads(change))
    assert [*editors["errors"]] == [editors["focus"]] == ["field-1-0-condition"]
    state.form[1].pairs[0] = state.form[1].pairs[0]._replace(condition="pair and paired >= J")
    state, _ = edit(state, typed(state.form))
    assert not analyzer.validate(state.game()).confirmed
    assert analyzer.validate(edit(state, {"do": "leave_source"})[0].game()).confirmed


def test_a_link_says_which_alternative_it_holds():
    sample = f"{pair_plus()} /  / {pair_plus('Flush 3', 'Flush 4')}"
    for picks, flush, number in (([], 3, 1), (["pair_plus=2"], 4, 2), (["pair_plus=9"], 3, 1)):
        parts = views.answer(State.at(read(sample, picks=picks).game))
        assert edges_in(parts["summary"]) == {"pair_plus": pair_plus_edge(flush=flush)}
        assert f"of its 2 Pair Plus tables, this is number {number}" in parts["findings"]


def test_a_verdict_never_passes_for_one_on_a_source_that_was_changed():
    state = State.at(read(f"{pair_plus()} / The house edge is 2.32%.").game)
    assert words(views.answer(state)["findings"]).startswith("Findings Failed")
    form = form_of(state.written.typed())
    part_of(form, "pair_plus").pairs[3] = Pair("flush", "4")
    state, _ = edit(state, typed(form))
    findings = views.answer(state)["findings"]
    assert "as you changed them, and not for the source: Confirmed" in findings
    assert "The source has Pair Plus 40-30-6-3-1." in findings
    assert state.game().name == "Pasted table (modified)"


def test_a_wrong_figure_of_another_alternative_is_shown():
    right, wrong = pair_plus("Flush 3", "Flush 4"), pair_plus()
    found = read(f"{right} / House edge: 2.32% /  / {wrong} / House edge: 3.10%")
    assert "stated as 3.10%, but it is 7.2760%" in found.understood
    assert "For the chosen table alone: " in views.answer(State.at(found.game))["findings"]
    _, change, _ = re.findall(r"data-change='([^']*)'", found.understood)
    state, _ = edit(State.at(found.game), json.loads(change))
    assert (
        "Pair Plus house edge is 7.28% (stated 3.10%)"
        in side_by_side.comparison(state)["comparison"]
    )


def test_a_claim_that_is_added_to_a_source_is_checked():
    game = analyzer.load(lines(pair_plus()), stakes={"pair_plus": 1}, claims={"round.mean": 5})
    assert not analyzer.validate(WrittenGame.of(game).game()).ok


def test_a_game_file_keeps_the_figures_that_could_not_be_checked():
    state = State.at(read(f"{pair_plus()} / The house edge is under 1%.").game)
    assert b'line = 7\ntext = "The house edge is under 1%."' in saved(jobs.game_file, state)


def test_games_that_differ_only_in_the_order_of_their_lines_both_stand_side_by_side():
    state = state_of()
    for pays, count in (("suited = 9\nflush = 1", 1), ("flush = 1\nsuited = 9", 2), ("suited = 9\nflush = 1", 2)):  # fmt: skip
        state, _ = edit(state, {"do": "file", "text": f"[bets.lucky]\n{pays}"}, {"do": "keep"})
        assert len(state.kept) == count


def test_a_hand_may_be_named_by_its_ranks():
    for hand, advice in (("q-6-4", "Q-6-4 (high card): play"), ("5-3-2 suited", "5-3-2 suited (flush): play")):  # fmt: skip
        assert (
            views.hand(State(written=WrittenGame.of_entry("standard"), hand=hand))["spoken"]
            == advice
        )


ROWS = [("Straight flush", "5 to 1"), ("Trips", "4 to 1"), ("Stragiht", "1 to 1")]
DOCUMENTS = {
    "a.xlsx": workbook(5, 4, 1, hands=[hand for hand, _ in ROWS]),
    "a.docx": word_file("Ante Bonus", [map(run, row) for row in ROWS]),
    "a.pdf": pdf([["Ante Bonus"], *ROWS]),
    "a.html": ("<h1>Ante Bonus</h1><table>" + "".join(f"\n<tr><td>{a}<td>{b}" for a, b in ROWS)).encode(),
}  # fmt: skip


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_doubt_points_at_its_row_in_a_document(name):
    found = sources.read(sources.Asked(file=name), DOCUMENTS[name])
    assert edges_in(views.answer(State.at(found.game))["summary"]) == {"ante_play": "3.3730%"}
    (marked,) = re.findall(r'<tr class="marked".*', found.rows)
    assert "Stragiht" in marked


def test_a_users_text_stays_text_everywhere():
    game = analyzer.load(settings={"name": MARKUP, "source": MARKUP})
    state = State(written=WrittenGame.of(game), kept=[WrittenGame.of(game)])
    found = read(pair_plus("Flush", f"Flush {MARKUP[1:]}"), file=MARKUP)
    doubtful = State.at(read(pair_plus("Straight 6", "Stragiht 6"), file=MARKUP).game)
    page = jobs.page(state.address()).body.decode()
    shown = [page, found.understood, views.answer(doubtful)["findings"], edit(state, {"do": "show"})[1]["form"], side_by_side.chips(state, "kept"), *side_by_side.comparison(state).values()]  # fmt: skip
    for markup in shown:
        assert "onerror" in markup
        assert "<img src=x" not in markup
        assert 'onerror="' not in markup


def test_downloads_are_those_of_the_command_line(cli):
    state = State(written=WrittenGame.of(analyzer.load("40-30-6-3-1")))
    cli("report 40-30-6-3-1 -o report.md")
    assert saved(jobs.report, state, ending=".md") == Path("report.md").read_bytes()
    assert analyzer.load(saved(jobs.game_file, state_of()).decode()) == analyzer.load()


def packed(data):
    return "1." + base64.urlsafe_b64encode(zlib.compress(data)).decode()


def test_a_link_of_format_1_opens():
    quote = ["line 2", 2, "words"]
    claim = ["7.28%", "91/1250", 4]
    remarks = [[[quote, "a doubt."]], [[quote, claim, "house_edge", "pair_plus", "", True, 0]], [[quote, "ties", ["rules.ties", "dealer"], ""]], ["a note."], "card.txt"]  # fmt: skip
    text = "[pair_plus]\nstraight_flush=40\nthree_of_a_kind=30\nstraight=6\nflush=3\npair=1"
    written = {"text": text, "remarks": remarks, "claims": {"pair_plus.house_edge": claim}}
    written |= {"as_read": {"pair_plus": "40-30-6-3-1"}, "is_one_of_several": True}
    link = {"written": written, "kept": [{"text": text, "entry": "standard"}], "hand": "Qs 6h 4d", "seen": "Kc"}  # fmt: skip
    validation = analyzer.validate(State.at(packed(json.dumps(link).encode())).game())
    assert [check.holds for check in validation.checked] == [True]
    assert [finding.code for finding in validation.findings] == ["doubtful_reading", "unread_rule"]
    link["form"] = [{"kind": "bets.", "pairs": [["pair", "x"]], "name": "a", "stake": "1", "forfeited": True}]  # fmt: skip
    assert ParsedForm(State.at(packed(json.dumps(link).encode())).form).errors.keys() == {
        "field-0-0"
    }


def test_a_link_names_its_fields(write):
    source = write(
        "card.txt",
        "Pair Plus 40-30-6-3-1\nThe house edge is 7.28%.\nBonus on Tuesdays pays double.",
    )
    state = State(
        written=WrittenGame.of(analyzer.load(source)), form=[Fieldset("claims", [Pair("a", "b")])]
    )
    format, _, packed = state.address().partition(".")
    link = json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "==")))
    assert format == "2"
    assert link["written"]["remarks"]["figures"][0]["claim"] == {
        "text": "7.28%",
        "value": "91/1250",
        "places": 4,
    }
    assert link["written"]["remarks"]["unread"][0]["line"] == 3
    assert link["form"][0]["pairs"] == [{"key": "a", "value": "b", "condition": ""}]
    assert State.at(state.address()) == state


def test_a_damaged_link_is_refused():
    address = state_of().address()
    damaged = [address[:cut] for cut in range(len(address))]
    damaged += ["3." + address[2:], address[:30] + address[31:], packed(b" " * 10**7 + b"{}"), "é"]
    for link in damaged:
        with pytest.raises(analyzer.InputError, match="cut short or damaged"):
            State.at(link)


def test_the_script_does_no_arithmetic_on_figures():
    scripts = list((Path(jobs.__file__).parent / "static").glob("*.js"))
    assert scripts
    for script in scripts:
        assert not re.search(r"toFixed|toPrecision|toLocale|parseFloat|Math\.|Intl\.", script.read_text("utf-8"))  # fmt: skip


@pytest.mark.parametrize(
    ("sample", "row"),
    [
        (pair_plus("Pair 1 to 1", "Pair pays 1 to 1 (jacks or better)"), ("Pair (jacks or better)", "1 to 1")),
        (pair_plus("Flush 3", "Flush* 3") + " / * hearts only", ("Flush* (hearts)", "3 to 1")),
        (pair_plus("Straight 6", "Lucky 7s 77 to 1 / Straight 6"), ("Lucky 7s", "77 to 1")),
        ("Pair Plus / Hand,Pays (for 1) / Straight flush,41 / Trips,31 / Straight,7 / Flush,4 / Pair of jacks or better,2", ("Pair of jacks or better", "2 for 1")),
        (pair_plus("Flush 3 to 1", "Flush 03-Jan"), ("Flush", "")),
    ],
)  # fmt: skip
def test_a_refused_row_waits_in_the_form_and_no_figure_stands_without_it(sample, row):
    (change,) = re.findall(r"data-change='([^']*)'", read(sample).understood)
    state, editors = edit(state_of(), json.loads(change))
    assert part_of(state.form, "pair_plus").pairs[0] == Pair(*row)
    assert editors["problem"]


def test_the_line_of_an_error_is_marked_in_whatever_order_the_sections_stand():
    sections = ["[pair_plus]\nbig = 2", '[lines]\nred3 = "count(red) == 3"\nbig = "red3"', "[bets.one]\nbig = 1", "[bets.two]\nred3 = 1"]  # fmt: skip
    for order in permutations(sections):
        rows = "\n\n".join(order).split("\n")
        for nth in (nth for nth, row in enumerate(rows) if " = " in row):
            broken = [*rows[:nth], rows[nth].partition("=")[0] + '= "x y"', *rows[nth + 1 :]]
            text = "\n".join(broken)
            assert line_of(error_in(text), text) == nth + 1, text


def test_every_figure_comes_back_from_its_words():
    game = analyzer.load("ultimate", pays=["prime:4-3", "1000-200-50-25-20-10-5"])
    figures = set(figures_of(game))
    assert len({figure_words(figure).lower() for figure in figures}) == len(figures) > 100


def test_the_manual_is_served_with_the_anchors_that_it_links_to():
    folder = manual.file_named("page.md").parent
    pages = {file.name: jobs.manual_page(file.name).body.decode() for file in folder.glob("*.md")}
    for name, page in pages.items():
        for target, anchor in re.findall(r'href="([\w-]+\.md|)#([^"]+)"', page):
            assert f'id="{anchor}"' in pages[target or name], (name, target, anchor)
    with pytest.raises(analyzer.InputError, match="no such page"):
        jobs.manual_page("../pyproject.toml")


@pytest.mark.parametrize(
    ("old", "rows"),
    [
        ("Pair 1 to 1", [("Pair (JJ+)", "2 to 1"), ("Pair (22-TT)", "1 to 1")]),
        ("Pair 1 to 1", [("Pair of aces", "3 to 1"), ("Pair of kings", "2 to 1"), ("Any other pair", "1 to 1")]),
        ("Pair 1 to 1", [("Flush (hearts)", "5 to 1")]),
    ],
)  # fmt: skip
def test_every_refused_row_arrives_in_the_form(old, rows):
    sample = pair_plus(old, " / ".join(map(" ".join, rows))) + " / Maximum payout $25,000."
    (change,) = re.findall(r"data-change='([^']*)'", read(sample).understood)
    table = part_of(edit(state_of(), json.loads(change))[0].form, "pair_plus")
    assert [pair[:2] for pair in table.pairs if not table.is_fixed(pair)] == rows


def test_all_the_tables_of_a_source_are_checked_and_follow_it_but_for_a_row_that_was_removed():
    def source(flush):
        rooms = f"Aria / {pair_plus('Flush 3', 'Flush 4')} /  / Rio / {pair_plus('Flush 3', flush)}"
        return read(rooms, origin="one")

    check, keep, _ = map(json.loads, re.findall(r"data-change='([^']*)'", source("Flush 3").understood))  # fmt: skip
    state, _ = edit(state_of(), check, keep, {"do": "ask", "questions": {"max_edge": "Pair Plus = 5%, 9%"}})  # fmt: skip
    assert checks.files(state)["spoken"].startswith("Failed: a house edge is above your limit")
    state, _ = edit(state, {"do": "drop", "game": state.kept[0].digest})
    state, _ = edit(state, {"do": "open", "address": source("Flush 3.5").game, "origin": "one"})
    assert checks.files(state)["spoken"].startswith("Confirmed: 4 of 4")
    assert [written.game().name for written in state.kept] == ["Pair Plus Rio"]
    another = {"do": "open", "address": read(pair_plus(), origin="two").game, "origin": "two"}
    assert edit(state, another)[0].files == []


@pytest.mark.parametrize("sees", [*KEYS["rules.sees"].choices, "2"])
def test_what_is_seen_is_a_choice_and_other_groups_are_kept(sees):
    state = State(written=WrittenGame.of(analyzer.load(settings={"rules.sees": sees})))
    select = edit(state, {"do": "show"})[1]["form"].partition('data-key="rules.sees"')[2].partition("</select>")[0]  # fmt: skip
    assert re.findall(r'value="([^"]*)" selected', select) == [sees] * (sees != "nothing")
    assert ("As in the game file" in select) == (sees == "2")
